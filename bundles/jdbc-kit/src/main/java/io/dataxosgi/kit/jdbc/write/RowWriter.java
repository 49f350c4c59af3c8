package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;

/** Gets rows into a table, and tells the engine which were written and which are dirty. */
public interface RowWriter {
    /** The SQLSTATE of a commit that may or may not have happened. */
    String UNKNOWN_OUTCOME = "08007";

    void add(Row row) throws SQLException;

    /** Commits every row added so far. */
    void flush() throws SQLException;

    /** Commits. If the connection is lost meanwhile, the error says that the outcome is unknown. */
    static void commit(Session session) throws SQLException {
        try {
            session.connection().commit();
        } catch (SQLException e) {
            if (session.classify(e) == Fault.CONNECTION) {
                throw unknownOutcome("a commit", Fault.oneLine(e), e);
            }
            throw e;
        }
    }

    static SQLException unknownOutcome(String step, String reason, Exception cause) {
        String problem =
                "the connection was lost during " + step + ", so it is unknown whether the last batch was stored";
        return new SQLException(problem + " (" + reason + ")", UNKNOWN_OUTCOME, cause);
    }
}
