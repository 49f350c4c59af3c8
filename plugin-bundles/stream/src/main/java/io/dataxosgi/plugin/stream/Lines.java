package io.dataxosgi.plugin.stream;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;

/** Turns rows into whole lines, so that the output of concurrent tasks never mixes within a line. */
final class Lines {
    private final String delimiter;
    private final WriteContext context;

    Lines(String delimiter, WriteContext context) {
        this.delimiter = delimiter;
        this.context = context;
    }

    /** The lines of the rows from one index up to another. A row that has no text form is rejected. */
    String of(RowBatch batch, int from, int to) {
        StringBuilder text = new StringBuilder();
        for (int index = from; index < to; index++) {
            Row row = batch.row(index);
            int start = text.length();
            try {
                for (int column = 0; column < row.width(); column++) {
                    text.append(column == 0 ? "" : delimiter)
                            .append(row.isNull(column) ? "null" : row.asString(column));
                }
                text.append('\n');
            } catch (DataException e) {
                text.setLength(start);
                context.reject(row, e);
            }
        }
        return text.toString();
    }
}
