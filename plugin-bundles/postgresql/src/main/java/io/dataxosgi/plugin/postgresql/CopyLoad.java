package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.Load;
import io.dataxosgi.kit.jdbc.RowEncoder;
import io.dataxosgi.kit.jdbc.Session;
import io.dataxosgi.kit.jdbc.TabbedRows;
import io.dataxosgi.kit.jdbc.Target;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** Streams rows into COPY as they come, so that the server works on them while the next are prepared. */
final class CopyLoad implements Load {
    private static final int SEND_BYTES = 48 << 10;

    private final CopyManager copies;
    private final String sql;
    private final TabbedRows rows;
    private @Nullable CopyIn running;

    CopyLoad(Session session, Target target, RowEncoder encoder) throws SQLException {
        copies = session.connection().unwrap(PGConnection.class).getCopyAPI();
        sql = "COPY " + target.withColumns() + " FROM STDIN";
        rows = new TabbedRows(encoder, "\\\\x");
    }

    @Override
    public void add(Row row) throws SQLException {
        hold(row);
        sendIfDue();
    }

    void hold(Row row) {
        rows.add(row);
    }

    void sendIfDue() throws SQLException {
        if (rows.length() >= SEND_BYTES) {
            send();
        }
    }

    @Override
    public void finish() throws SQLException {
        CopyIn copy = send();
        running = null;
        copy.endCopy();
    }

    private CopyIn send() throws SQLException {
        if (running == null) {
            running = copies.copyIn(sql);
        }
        running.writeToCopy(rows.array(), 0, rows.length());
        rows.clear();
        return running;
    }
}
