package io.dataxosgi.engine.stream;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.engine.channel.OpenRow;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The columns that make a plain row of a change. */
final class LogColumns {
    private static final List<Schema.Column> COLUMNS = List.of(
            new Schema.Column("_op", Kind.TEXT, 0, -1, false, ""),
            new Schema.Column("_seq", Kind.LONG, Long.SIZE, -1, false, ""),
            new Schema.Column("_time", Kind.INSTANT, 0, 3, false, ""),
            new Schema.Column("_unsent", Kind.TEXT));

    private LogColumns() {}

    /** A delete may have only its key, so every column takes null. */
    static Schema addedTo(Schema table) {
        List<Schema.Column> columns = new ArrayList<>();
        for (Schema.Column column : table.columns()) {
            if (COLUMNS.stream().anyMatch(own -> own.name().equalsIgnoreCase(column.name()))) {
                throw new JobException(table.table() + " has a column " + column.name()
                        + ", as a change log has of its own; rename it with the transformer select");
            }
            columns.add(new Schema.Column(
                    column.name(), column.kind(), column.size(), column.scale(), true, column.type()));
        }
        columns.addAll(COLUMNS);
        return new Schema(table.table(), table.name(), columns, table.key());
    }

    /** Takes the table with these columns. */
    static void set(OpenRow row, Schema table, Change change, long sequence, long committedAt) {
        int first = table.columns().size() - COLUMNS.size();
        row.set(first, nameOf(change.operation()));
        row.set(first + 1, sequence);
        row.set(first + 2, Instant.ofEpochMilli(committedAt));
        row.set(
                first + 3,
                change.unsent().isEmpty()
                        ? null
                        : change.unsent().stream()
                                .sorted()
                                .map(column -> table.columns().get(column).name())
                                .collect(joining(",")));
    }

    private static String nameOf(Operation operation) {
        return operation.name().toLowerCase(Locale.ROOT);
    }
}
