package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
public interface Cursor {
    /** Moves to the next row, if there is one. */
    boolean next() throws SQLException;

    /** Adds the cells of the current row. Throws {@link DataException} if one cannot be read. */
    void addCells(RowSender out) throws SQLException;

    /** The current row as text, to show it as dirty. */
    List<@Nullable String> original() throws SQLException;
}
