package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.read.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** The rows of {@code COPY TO}. The server sends each as one message, which is cut into its values in place. */
abstract class CopyOutCursor implements Cursor {
    final CopyOut copy;
    /** One more than there are values, as if for one after the last. */
    final int[] starts;
    /** -1 for null. */
    final int[] lengths;

    CopyOutCursor(CopyOut copy) {
        this.copy = copy;
        starts = new int[copy.getFieldCount() + 1];
        lengths = new int[copy.getFieldCount()];
    }

    /** A value of the current row that is not null, as text. */
    abstract String spell(int column);

    @Override
    public final boolean isNullFromEnd(int number) {
        return lengths[lengths.length - number] < 0;
    }

    @Override
    public final List<@Nullable String> original() {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < lengths.length; i++) {
            values.add(lengths[i] < 0 ? null : spell(i));
        }
        return values;
    }
}
