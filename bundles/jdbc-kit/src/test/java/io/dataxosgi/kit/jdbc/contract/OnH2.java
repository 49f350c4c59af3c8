package io.dataxosgi.kit.jdbc.contract;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;

/** What the dialects share that have H2 stand in for their server. */
public final class OnH2 {
    private OnH2() {}

    public static Fault classify(SQLException error) {
        return error.getErrorCode() == 42000 || error.getErrorCode() == 42001 ? Fault.SYNTAX : Fault.ofSqlState(error);
    }

    /** A list of parameters for the source of a MERGE, where H2 would otherwise take bytes for text. */
    public static String values(InsertTarget target) {
        return target.columns().stream()
                .map(column -> column.type().contains("binary") ? "CAST(? AS varbinary)" : "?")
                .collect(joining(", ", "VALUES (", ")"));
    }

    /** H2 takes the snapshot of all tables at a transaction's first read of one. */
    public static void beginSnapshot(Session session) throws SQLException {
        session.execute("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SNAPSHOT");
        session.connection().beginTransactions();
    }
}
