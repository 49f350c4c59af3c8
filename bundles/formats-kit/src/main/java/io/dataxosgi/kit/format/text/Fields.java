package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The scanner's current record, as runs of UTF-8 in its buffer. As a list it gives the fields as strings. */
public final class Fields extends AbstractList<String> {
    static final int MAX_COUNT = ColumnKeys.MOST_FIELDS;
    static final int QUOTED = 1;
    static final int ESCAPED = 2;
    private static final int NULL = 4;

    private final CsvSyntax syntax;
    private final byte[] quote;
    private final byte @Nullable [] nullFormat;
    private byte[] bytes = {};
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private int[] flags = new int[16];
    private int count;
    private int allFlags;

    Fields(CsvSyntax syntax) {
        this.syntax = syntax;
        this.quote = syntax.quote().getBytes(UTF_8);
        this.nullFormat = syntax.nullFormat().map(text -> text.getBytes(UTF_8)).orElse(null);
    }

    void restart(byte[] buffer) {
        bytes = buffer;
        count = 0;
        allFlags = 0;
    }

    /** Makes a record of values that were cut earlier. */
    void fill(List<@Nullable String> values) {
        List<byte[]> encoded = values.stream()
                .map(value -> Objects.requireNonNullElse(value, "").getBytes(UTF_8))
                .toList();
        ByteBuffer all = ByteBuffer.allocate(
                encoded.stream().mapToInt(value -> value.length).sum());
        restart(all.array());
        for (int field = 0; field < encoded.size(); field++) {
            int start = all.position();
            append(start, all.put(encoded.get(field)).position(), values.get(field) == null ? NULL : QUOTED);
        }
    }

    /** The fields as strings, with null for those that are. */
    List<@Nullable String> values() {
        List<@Nullable String> values = new ArrayList<>();
        for (int field = 0; field < count; field++) {
            values.add(isNull(field) ? null : get(field));
        }
        return values;
    }

    void append(int start, int end, int fieldFlags) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
            flags = Arrays.copyOf(flags, 2 * count);
        }
        starts[count] = start;
        ends[count] = end;
        flags[count++] = fieldFlags;
        allFlags |= fieldFlags;
    }

    /** Resolves doubled quotes and backslashes in place, so only once the record will not be scanned again. */
    void unescape() {
        for (int field = 0; (allFlags & ESCAPED) != 0 && field < count; field++) {
            if ((flags[field] & ESCAPED) == 0) {
                continue;
            }
            if (!syntax.backslash()) {
                ends[field] = undouble(starts[field], ends[field]);
            } else if ((flags[field] & QUOTED) == 0 && spellsNull(field)) {
                flags[field] = 0;
            } else {
                byte[] value = Backslashes.resolve(get(field)).getBytes(UTF_8);
                System.arraycopy(value, 0, bytes, starts[field], value.length);
                ends[field] = starts[field] + value.length;
            }
        }
    }

    private int undouble(int start, int end) {
        int to = start;
        for (int from = start; from < end; from++) {
            bytes[to++] = bytes[from];
            int last = to - quote.length;
            if (bytes[from] == quote[quote.length - 1]
                    && last >= start
                    && Arrays.equals(bytes, last, to, quote, 0, quote.length)) {
                from += quote.length;
            }
        }
        return to;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int field) {
        return starts[field];
    }

    public int length(int field) {
        return ends[field] - starts[field];
    }

    public boolean isNull(int field) {
        return flags[field] == NULL
                || (spellsNull(field) && (flags[field] == 0 || ((flags[field] & QUOTED) != 0 && syntax.quotedNull())));
    }

    private boolean spellsNull(int field) {
        return nullFormat != null
                && length(field) == nullFormat.length
                && Arrays.equals(bytes, starts[field], ends[field], nullFormat, 0, nullFormat.length);
    }

    /** Whether the record has nothing but delimiters. */
    public boolean isBlank() {
        for (int field = 0; field < count; field++) {
            if (length(field) > 0) {
                return false;
            }
        }
        return (allFlags & QUOTED) == 0;
    }

    /** Whether the record has nothing but delimiters, spaces and tabs. */
    public boolean isWhite() {
        for (int field = 0; field < count; field++) {
            for (int at = starts[field]; at < ends[field]; at++) {
                if (bytes[at] != ' ' && bytes[at] != '\t') {
                    return false;
                }
            }
        }
        return (allFlags & QUOTED) == 0;
    }

    public boolean isQuoted(int field) {
        return (flags[field] & QUOTED) != 0;
    }

    @Override
    public String get(int field) {
        return new String(bytes, start(Objects.checkIndex(field, count)), length(field), UTF_8);
    }

    @Override
    public int size() {
        return count;
    }
}
