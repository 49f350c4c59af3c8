package io.dataxosgi.kit.jdbc.read;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
public interface Cursor {
    /** Moves to the next row, if there is one. */
    boolean next() throws SQLException;

    /**
     * Adds the cells of the current row. Throws {@link DataException} if one cannot be read.
     *
     * @param hidden how many columns at the end are the kit's own, and are left out
     */
    void addCells(RowSender out, int hidden) throws SQLException;

    /** Whether a column of the current row is null. The last column is number 1. */
    boolean isNullFromEnd(int number) throws SQLException;

    /** The current row as text, to show it as dirty. */
    List<@Nullable String> original() throws SQLException;

    /** Sends or rejects the current row. */
    default void send(RowSender out, int hidden) throws SQLException {
        try {
            addCells(out, hidden);
        } catch (DataException e) {
            List<@Nullable String> values = original();
            out.reject(e, values.subList(0, values.size() - hidden));
            return;
        }
        out.send();
    }

    default void sendAll(RowSender out) throws SQLException {
        while (next()) {
            send(out, 0);
        }
    }
}
