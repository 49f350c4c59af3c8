package io.dataxosgi.kit.format.text;

import io.dataxosgi.spi.row.DataException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How many fields a file's rows have, by its header or else its first row. A row with another number has a delimiter
 * too many or too few, so its values may stand in the wrong columns.
 */
public final class RowWidth {
    private final List<String> header;
    private final boolean hasHeader;
    private final int named;
    private int least;
    private int most;
    private boolean settled;

    /** Takes no names if the file has no header. */
    public RowWidth(List<String> header) {
        this.header = header;
        hasHeader = !header.isEmpty();
        least = filled(header);
        most = header.size();
        named = hasHeader ? most : Fields.MAX_COUNT;
    }

    /** Some programs end each row with a delimiter, which the first row shows. Later rows change nothing. */
    public void learn(Fields row) {
        if (!settled) {
            settled = true;
            least = hasHeader ? least : filled(row);
            most = !hasHeader || filled(row) <= most ? Math.max(most, row.size()) : most;
        }
    }

    /** A name for each field that a row should have: the header's, or its index. */
    List<String> names() {
        return hasHeader
                ? header
                : IntStream.range(0, most).mapToObj(String::valueOf).toList();
    }

    boolean isSettled() {
        return settled;
    }

    /** Whether a record is a line of blanks, too narrow to be a row of empty values. */
    public boolean isGap(Fields row, int needed) {
        return row.size() < Math.max(least, needed) && row.isWhite();
    }

    public boolean fits(Fields row) {
        return row.size() >= least && row.size() <= most && (row.size() <= named || filled(row) <= named);
    }

    public String describe(Fields row) {
        return "the row has " + row.size() + " fields, and the " + (hasHeader ? "header " : "first row ")
                + (row.size() < least ? least : Math.min(most, named));
    }

    DataException fault(Fields row) {
        return new DataException(
                row.size() < least ? "too few fields" : "too many fields",
                describe(row)
                        + ". Look for a delimiter in an unquoted value; for a title above the rows, set skipLines;"
                        + " if rows rightly differ, \"raggedRows\": true");
    }

    private static int filled(List<String> fields) {
        int count = fields.size();
        while (count > 0 && fields.get(count - 1).isEmpty()) {
            count--;
        }
        return count;
    }
}
