package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;

/** A way to write rows inside the session's transaction. It is used again after each finish, good or bad. */
public interface Load {
    /** Adds a row, or throws {@link DataException} and adds none of it. */
    void add(Row row) throws SQLException;

    /** Has the database take the added rows. If it does not take each as it is, this throws. */
    void finish() throws SQLException;
}
