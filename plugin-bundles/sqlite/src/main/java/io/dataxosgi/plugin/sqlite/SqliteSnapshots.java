package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import java.sql.SQLException;
import java.util.List;
import org.sqlite.SQLiteErrorCode;

/** A transaction keeps the moment of its first read: by the write-ahead log, or else by a lock that holds commits back. */
final class SqliteSnapshots implements Snapshots {
    @Override
    public void begin(Session session) throws SQLException {
        start(session);
    }

    /** Returns a number that differs from this session's last if another connection has committed since. */
    private static String start(Session session) throws SQLException {
        session.execute("BEGIN");
        return session.texts("PRAGMA data_version").get(0);
    }

    @Override
    public boolean beginsTogether() {
        return true;
    }

    @Override
    public boolean beginTogether(List<Session> sessions, int tries) throws SQLException {
        for (int i = 0; i < tries; i++) {
            if (startAll(sessions)) {
                return true;
            }
        }
        return false;
    }

    private static boolean startAll(List<Session> sessions) throws SQLException {
        Session first = sessions.get(0);
        String version = start(first);
        int begun = 1;
        boolean same = false;
        try {
            while (begun < sessions.size()) {
                Session next = sessions.get(begun);
                // A writer that waits for the first session lets no other in, so waiting for it would never end.
                next.texts("PRAGMA busy_timeout = 0");
                begun++;
                start(next);
            }
            same = !first.texts("PRAGMA journal_mode").contains("wal")
                    || restart(first).equals(version);
        } catch (SQLException e) {
            if (e.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code) {
                throw e;
            }
        }
        for (int i = 0; i < begun && !same; i++) {
            sessions.get(i).execute("ROLLBACK");
        }
        return same;
    }

    private static String restart(Session session) throws SQLException {
        session.execute("ROLLBACK");
        return start(session);
    }

    @Override
    public String whyAlone() {
        return "the file was written too often to give several connections the same snapshot";
    }
}
