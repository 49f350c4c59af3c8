package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code datetime}, which counts in 1/300 seconds and shows them as milliseconds that end in 0, 3 or 7.
 *
 * @param small whether it is a {@code smalldatetime}, which counts minutes
 */
record CoarseTime(boolean small) implements Capacity {
    private static final int NANOS_PER_HUNDREDTH = 10_000_000;

    /** As milliseconds, and as the seven digits that a conversion to {@code datetime2} gives. */
    private static final Set<Integer> THIRDS = Set.of(0, 3_000_000, 7_000_000, 3_333_300, 6_666_700);

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        return loss(row.asDateTime(column));
    }

    @Override
    public @Nullable String loss(String text) {
        return loss(ValueText.local(text));
    }

    private @Nullable String loss(LocalDateTime value) {
        if (small) {
            return value.getSecond() == 0 && value.getNano() == 0 ? null : value + " would be rounded to a minute";
        }
        return THIRDS.contains(value.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_HUNDREDTH)
                ? null
                : value + " would be rounded to 1/300 of a second";
    }
}
