package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import java.sql.SQLException;

/** Snapshot isolation, where the database allows it. Any other way would lock the tables for the whole job. */
class SqlserverSnapshots implements Snapshots {
    /** The moment is that of the transaction's first read of a table. */
    @Override
    public void begin(Session session) throws SQLException {
        if (!session.texts("SELECT snapshot_isolation_state FROM sys.databases WHERE name = DB_NAME()")
                .contains("1")) {
            throw new SQLException("it needs ALTER DATABASE ... SET ALLOW_SNAPSHOT_ISOLATION ON");
        }
        session.execute("SET TRANSACTION ISOLATION LEVEL SNAPSHOT");
        session.connection().beginTransactions();
    }

    @Override
    public String whyAlone() {
        return "SQL Server cannot share a snapshot between connections";
    }

    /** Under its default isolation, a scan may miss a row that moves, or meet it twice. */
    @Override
    public boolean isolatesQueries() {
        return false;
    }
}
