package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.bytes.WordHash;
import io.dataxosgi.kit.bytes.WriteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;

/** The distinct values of one column in a row group, for as long as their numbers take less room than they do. */
final class PageDictionary {
    private final PlainValues layout;
    private final int mostBytes;
    private final WriteBuffer entries = new WriteBuffer();

    /** Where each entry starts, and where the next will. */
    private final PackedInts starts = new PackedInts();

    /** By open addressing, each entry's number from 1. */
    private int[] slots = new int[64];

    /** The entries that written pages refer to. */
    private int used;

    private boolean open;

    /** One with no room is never used. */
    PageDictionary(PlainValues layout, int mostBytes) {
        this.layout = layout;
        this.mostBytes = mostBytes;
        open = mostBytes > 0;
        starts.add(0);
    }

    /** Writes a page's values as their numbers; or returns false, for this page and all later ones. */
    boolean encode(WriteBuffer values, PackedInts numbers, WriteBuffer out) {
        numbers.clear();
        for (int at = 0; open && at < values.length(); ) {
            int end = layout.end(values.array(), at, values.length());
            numbers.add(numberOf(values.array(), at, end));
            open = entries.length() <= mostBytes;
            at = end;
        }
        int width = PackedInts.width(Math.max(1, size() - 1));
        open &= used > 0 || entries.length() + (long) numbers.count() * width / Byte.SIZE < values.length();
        if (open) {
            used = size();
            out.write(width);
            numbers.write(width, out);
        }
        return open;
    }

    private int size() {
        return starts.count() - 1;
    }

    private int numberOf(byte[] value, int from, int end) {
        int slot = find(value, from, end);
        if (slots[slot] > 0) {
            return slots[slot] - 1;
        }
        entries.write(value, from, end - from);
        starts.add(entries.length());
        slots[slot] = size();
        if (2 * size() > slots.length) {
            slots = new int[4 * slots.length];
            for (int entry = 1; entry <= size(); entry++) {
                slots[find(entries.array(), starts.get(entry - 1), starts.get(entry))] = entry;
            }
        }
        return size() - 1;
    }

    /** The slot that has a value, or that it would take. */
    private int find(byte[] value, int from, int end) {
        int slot = (int) WordHash.add(0, value, from, end) & (slots.length - 1);
        while (slots[slot] > 0
                && !Arrays.equals(
                        entries.array(), starts.get(slots[slot] - 1), starts.get(slots[slot]), value, from, end)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    long memorySize() {
        return entries.length();
    }

    /** Empty if no page refers to it. */
    Optional<DictionaryPage> page(Encoding encoding) {
        return used == 0
                ? Optional.empty()
                : Optional.of(
                        new DictionaryPage(BytesInput.from(entries.array(), 0, starts.get(used)), used, encoding));
    }
}
