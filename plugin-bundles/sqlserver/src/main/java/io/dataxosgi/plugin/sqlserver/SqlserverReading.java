package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Reads the first result of a batch, which may come after counts of rows. */
final class SqlserverReading implements ReadSupport {

    @Override
    public ResultSet execute(Session session, String query, int fetchSize) throws SQLException {
        Statement statement = session.jdbc().createStatement();
        statement.setFetchSize(fetchSize);
        ResultSet result = SqlserverCatalog.firstResult(statement, statement.execute(query));
        if (result == null) {
            throw new SQLException("it gives no rows");
        }
        return result;
    }
}
