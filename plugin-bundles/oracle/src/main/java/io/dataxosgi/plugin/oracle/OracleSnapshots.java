package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Optional;

/** Any user has a read-only transaction. One who may use DBMS_FLASHBACK can set many sessions to one change number. */
class OracleSnapshots implements Snapshots {
    @Override
    public void begin(Session session) throws SQLException {
        session.connection().beginTransactions();
        session.execute("SET TRANSACTION READ ONLY");
    }

    @Override
    public Optional<String> export(Session session) throws SQLException {
        return Optional.of(session.texts("SELECT DBMS_FLASHBACK.GET_SYSTEM_CHANGE_NUMBER FROM DUAL")
                .get(0));
    }

    /** Unlike AS OF SCN, this also holds for views, joins and the job's own queries. */
    @Override
    public void join(Session session, String name) throws SQLException {
        session.execute("BEGIN DBMS_FLASHBACK.ENABLE_AT_SYSTEM_CHANGE_NUMBER(" + new BigInteger(name) + "); END;");
    }

    @Override
    public String whyAlone() {
        return "several need GRANT EXECUTE ON DBMS_FLASHBACK";
    }
}
