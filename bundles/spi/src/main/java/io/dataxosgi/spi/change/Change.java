package io.dataxosgi.spi.change;

import java.util.Set;

/**
 * What some rows of a stream mean. A row has a cell for each column of its {@link SourceTable}.
 *
 * @param table as {@link io.dataxosgi.spi.row.Schema#table} names it
 * @param unsent the columns whose cells are null only because the source has not sent them
 * @param cascades whether the source has also done what its {@linkplain Cascade foreign keys} say, and sends no row for that
 */
public record Change(String table, Operation operation, Set<Integer> unsent, boolean cascades) {
    public Change {
        unsent = Set.copyOf(unsent);
    }

    public Change(String table, Operation operation) {
        this(table, operation, Set.of(), false);
    }
}
