package io.dataxosgi.plugin.stream;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;

/**
 * Turns rows into whole lines, so that the output of concurrent tasks never mixes within a line.
 *
 * @param stored whether the lines go to a file, from which they must read back, and not before someone's eyes
 */
record Lines(String delimiter, boolean stored, WriteContext context) {

    /** The lines of the rows from one index up to another. A row that has no text form is rejected. */
    String of(RowBatch batch, int from, int to) {
        StringBuilder text = new StringBuilder();
        for (int index = from; index < to; index++) {
            Row row = batch.row(index);
            int start = text.length();
            try {
                for (int column = 0; column < row.width(); column++) {
                    text.append(column == 0 ? "" : delimiter).append(row.isNull(column) ? "null" : value(row, column));
                }
                text.append('\n');
            } catch (DataException e) {
                text.setLength(start);
                context.reject(row, e);
            }
        }
        return text.toString();
    }

    private String value(Row row, int column) {
        String text = row.asString(column);
        if (!stored) {
            return text;
        }
        boolean shifts = !delimiter.isEmpty() && (text + delimiter).indexOf(delimiter) < text.length();
        if (shifts || text.contains("\n") || text.contains("\r")) {
            throw new DataException(
                            "delimiter in a value",
                            "it holds the field delimiter or a line break, so it would not read back; choose another"
                                    + " fieldDelimiter, or use txtfilewriter with \"fileFormat\": \"csv\"")
                    .inColumn(column);
        }
        if (text.equals("null")) {
            context.rounding(column, "").round(row, "the text \"null\" would read back as null");
        }
        return text;
    }
}
