package io.dataxosgi.plugin.mysql.binlog;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.vendor.MysqlSnapshots;
import io.dataxosgi.spi.State;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Snapshots that begin while nobody can change the tables, so that the end of the log is their place in it. The lock lasts for
 * a few round trips. Waiting for it holds writers up too, so that is given up after a second, and tried again later.
 */
final class LockedSnapshots implements ChangeLog.Pinned {
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int MOST_TRIES = 20;
    private static final long PAUSE_MILLIS = 3000;

    private final MysqlSnapshots plain = new MysqlSnapshots();
    private final SessionFactory database;
    private final MysqlChangeLog log;
    private final Collection<String> tables;
    private State point = State.EMPTY;

    LockedSnapshots(SessionFactory database, MysqlChangeLog log, Collection<String> tables) {
        this.database = database;
        this.log = log;
        this.tables = tables;
    }

    @Override
    public void begin(Session session) {
        beginTogether(List.of(session), 1);
    }

    @Override
    public boolean beginsTogether() {
        return true;
    }

    @Override
    public boolean beginTogether(List<Session> sessions, int tries) {
        try {
            BinlogPoint end;
            try (Session locker = database.open(Session.Purpose.FOLLOW)) {
                lock(locker);
                for (Session session : sessions) {
                    plain.begin(session);
                }
                end = MysqlChangeLog.end(locker);
            }
            point = new BinlogPoint(end.file(), end.offset(), log.stampOf(end.file()), Map.of()).state();
            return true;
        } catch (SQLException e) {
            throw database.failure(
                    "cannot begin the mirror's snapshot",
                    e,
                    "run the job again when no long transaction is changing its tables");
        }
    }

    private void lock(Session locker) throws SQLException {
        locker.execute("SET lock_wait_timeout = 1");
        for (int attempt = 1; ; attempt++) {
            try {
                locker.execute(
                        tables.stream().map(table -> table + " READ").collect(joining(", ", "LOCK TABLES ", "")));
                return;
            } catch (SQLException e) {
                if (attempt == MOST_TRIES
                        || (e.getErrorCode() != LOCK_WAIT_TIMEOUT && locker.classify(e) != Fault.CONFLICT)) {
                    throw e;
                }
                locker.context().warn("waiting for the transactions that are changing the source's tables");
                locker.execute("DO SLEEP(" + PAUSE_MILLIS / 1000 + ")");
            }
        }
    }

    @Override
    public String whyAlone() {
        return "the server took no more connections";
    }

    @Override
    public void rewind(Session session) throws SQLException {
        plain.rewind(session);
    }

    @Override
    public State point() {
        return point;
    }
}
