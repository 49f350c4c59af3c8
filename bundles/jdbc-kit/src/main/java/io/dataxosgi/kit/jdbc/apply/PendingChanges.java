package io.dataxosgi.kit.jdbc.apply;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What some changes of one table come to, by the places of their rows in a buffer. Removing all old rows first and adding the
 * new ones last, no two of them can meet in a unique key.
 */
final class PendingChanges {
    /** What becomes of the rows that have one key. */
    static final class Outcome {
        int oldRow;
        int removed;
        int newRow;
        int added;
        boolean edited;
    }

    /** An update that lacks some cells, which the target's row must keep. */
    record Edit(int oldRow, int newRow, Set<Integer> unsent) {}

    private final int[] key;
    private final boolean lenient;
    private final WriteBuffer spelling = new WriteBuffer();
    private Map<Object, Outcome> outcomes = new LinkedHashMap<>();
    private final List<Edit> edits = new ArrayList<>();

    /**
     * Starts with none.
     *
     * @param key the cells that tell rows apart. If they are all cells, several rows may have the same
     * @param lenient whether a new row replaces any that has its key, and a missing one may be removed
     */
    PendingChanges(List<Integer> key, boolean lenient) {
        this.key = key.stream().mapToInt(Integer::intValue).toArray();
        this.lenient = lenient;
    }

    Object keyOf(Row row) {
        if (key.length == 1 && row.kind(key[0]) == Kind.LONG) {
            return row.asLong(key[0]);
        }
        spelling.truncate(0);
        for (int cell : key) {
            if (!row.isNull(cell)) {
                Slice value = row.literal(cell, row.kind(cell));
                spelling.write(Integer.toString(value.length()).getBytes(ISO_8859_1));
                spelling.write(':');
                spelling.write(value.array(), value.offset(), value.length());
            }
            spelling.write(',');
        }
        return new String(spelling.array(), 0, spelling.length(), ISO_8859_1);
    }

    /** Whether a change of this key must wait until these are in the target. */
    boolean isInTheWayOf(Object rowKey, boolean edit) {
        if (!edit && edits.isEmpty()) {
            return false;
        }
        Outcome outcome = outcomes.get(rowKey);
        return outcome != null && (edit ? outcome.added > 0 : outcome.edited);
    }

    void remove(Object rowKey, int row) {
        Outcome outcome = outcomeOf(rowKey);
        if (outcome.added > 0 && !lenient) {
            outcome.added--;
        } else {
            outcome.added = 0;
            outcome.removed = lenient ? 1 : outcome.removed + 1;
            outcome.oldRow = row;
        }
    }

    void add(Object rowKey, int row) {
        Outcome outcome = outcomeOf(rowKey);
        outcome.removed = lenient ? 0 : outcome.removed;
        outcome.added = lenient ? 1 : outcome.added + 1;
        outcome.newRow = row;
    }

    void edit(Object oldKey, Object newKey, Edit edit) {
        outcomeOf(oldKey).edited = true;
        outcomeOf(newKey).edited = true;
        edits.add(edit);
    }

    private Outcome outcomeOf(Object rowKey) {
        return outcomes.computeIfAbsent(rowKey, absent -> new Outcome());
    }

    Collection<Outcome> outcomes() {
        return outcomes.values();
    }

    /** In their order. They go between the removals and the additions. */
    List<Edit> edits() {
        return edits;
    }

    void clear() {
        // A map keeps its room, and a mirror may have thousands of tables.
        outcomes = new LinkedHashMap<>();
        edits.clear();
    }
}
