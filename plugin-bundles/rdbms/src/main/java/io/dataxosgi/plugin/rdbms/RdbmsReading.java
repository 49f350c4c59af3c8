package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.vendor.RowSecurity;
import io.dataxosgi.spi.config.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Streams rows in the way that each well-known driver needs. */
record RdbmsReading(Vendor vendor) implements ReadSupport {

    /** Only a URL tells whether there are snapshots, so their key is always offered. */
    @Override
    public List<Parameter<?>> parameters() {
        return List.of(ReaderParameters.SNAPSHOT, RowSecurity.VISIBLE_ROWS_ONLY);
    }

    /** Outside a transaction, some drivers fetch all rows at once. */
    @Override
    public ResultSet execute(Session session, String query, int fetchSize) throws SQLException {
        session.connection().beginTransactions();
        return vendor.stream(session.jdbc(), query, fetchSize);
    }

    @Override
    public void checkSources(Session session, Map<String, String> queries) throws SQLException {
        if (vendor == Vendor.POSTGRESQL) {
            RowSecurity.check(session, new RdbmsCatalog(vendor), queries);
        }
    }
}
