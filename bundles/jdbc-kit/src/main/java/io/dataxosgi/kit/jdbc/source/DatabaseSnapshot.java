package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that keep one database's snapshot. Either one has exported it, and tasks join it on connections of their
 * own; or several have begun it together, and tasks borrow them.
 */
final class DatabaseSnapshot implements AutoCloseable {
    private static final int MOST_TRIES = 30;
    private static final int JOIN_MILLIS = 3000;

    private final Database database;
    private final JobContext context;
    private final Snapshots means;
    private final Deque<Session> idle = new ArrayDeque<>();
    private @Nullable Session exporter;
    private String name = "";
    private int lent;
    private boolean closed;

    private DatabaseSnapshot(Database database, JobContext context) {
        this.database = database;
        this.context = context;
        means = database.dialect().snapshots().orElseThrow();
    }

    /**
     * Empty, with a warning, if the database has no snapshots.
     *
     * @param readers how many tasks should be able to read at once
     */
    static Optional<DatabaseSnapshot> begin(Database database, JobContext context, int readers) {
        DatabaseSnapshot snapshot = new DatabaseSnapshot(database, context);
        try {
            snapshot.open(readers);
            return Optional.of(snapshot);
        } catch (SQLException e) {
            snapshot.close();
            if (database.dialect().connector().classify(e).mayPass()) {
                throw database.failure("cannot begin a snapshot", e, "run the job again");
            }
            context.warn(
                    database.location() + " gives no snapshot, so each task reads what it finds: " + Fault.oneLine(e));
            return Optional.empty();
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    private void open(int readers) throws SQLException {
        Session first = database.open(Session.Purpose.READ);
        idle.add(first);
        // The spare session is for a task that starts again: cancelling an attempt ends its connection.
        if (!export(first) && !beginTogether(readers + 1)) {
            keep(1);
            first.connection().endTransactions();
            means.begin(first);
        }
        idle.forEach(session -> session.enterSnapshot(means));
    }

    /** The exporter reads nothing, so a reader and a writer must find room beside it, as in a pooler's small pool. */
    private boolean export(Session first) throws SQLException {
        boolean tried = false;
        int joined = 0;
        try {
            // A login may need one of the pool's connections too, and would wait for it without end.
            for (int trials = means.hasRoom(first) ? 0 : 2; trials > 0; trials--) {
                idle.add(database.open(Session.Purpose.READ));
            }
            Optional<String> exported = means.export(first);
            if (exported.isEmpty()) {
                return false;
            }
            for (Session trial : List.copyOf(idle).subList(1, idle.size())) {
                tried = true;
                trial.jdbc().setNetworkTimeout(Runnable::run, JOIN_MILLIS);
                means.join(trial, exported.get());
                joined++;
            }
            name = exported.get();
        } catch (SQLException | JobException e) {
            context.logger().log(Level.DEBUG, "No other connection can join the snapshot", e);
            keep(1);
            String store = first.connector().store(database.url());
            if (tried && joined == 0 && context.peerTraits().stores().contains(store)) {
                throw new SQLException(
                        "no second connection could join it, and the writer needs one too; enlarge the pool", e);
            }
            return false;
        }
        exporter = idle.removeFirst();
        keep(0);
        return true;
    }

    private boolean beginTogether(int sessions) {
        if (!means.beginsTogether()) {
            return false;
        }
        try {
            while (idle.size() < sessions) {
                idle.add(database.open(Session.Purpose.READ));
            }
        } catch (JobException e) {
            // The writer may need the same server.
            context.warn("going on with fewer channels: " + e.getMessage());
            keep(Math.max(1, idle.size() / 2));
        }
        try {
            return idle.size() > 1 && means.beginTogether(List.copyOf(idle), MOST_TRIES);
        } catch (SQLException e) {
            context.logger().log(Level.DEBUG, "The server does not tell whether sessions share a snapshot", e);
            return false;
        }
    }

    /** What a task on any node joins; empty if tasks must borrow a session. */
    String name() {
        return name;
    }

    boolean isSharable() {
        return exporter != null || idle.size() > 1;
    }

    /** For the job's own queries, before any task runs. */
    Session session() {
        if (idle.isEmpty()) {
            idle.add(database.open(Session.Purpose.READ));
            try {
                means.join(idle.getFirst(), name);
            } catch (SQLException e) {
                throw database.failure("cannot join the snapshot", e, "run the job again");
            }
            idle.getFirst().enterSnapshot(means);
        }
        return idle.getFirst();
    }

    /** Ends the job's own queries, closes the sessions that so many tasks do not need, and says how many can read at once. */
    int readyFor(int readers) {
        if (exporter != null) {
            keep(0);
            return readers;
        }
        keep(readers + 1);
        try {
            means.rewind(session());
        } catch (SQLException e) {
            throw database.failure("cannot keep the snapshot", e, "run the job again");
        }
        if (idle.size() == 1 && readers > 1) {
            context.warn("one connection reads all of " + database.location() + ", so that the rows are of one"
                    + " moment: " + means.whyAlone() + ". For more channels at any price, give the reader"
                    + " \"snapshot\": false");
        }
        return Math.min(readers, idle.size());
    }

    /** Does a task's work on one of the sessions. Returns false, having done nothing, if all of them are lost. */
    boolean lend(Context task, Session.Work work) throws SQLException {
        Session session = take();
        while (session != null && !session.isAlive()) {
            giveBack(session, false);
            session = take();
        }
        if (session == null) {
            return false;
        }
        boolean sound = false;
        try (Context.Registration cancellation = task.onCancel(session::abort)) {
            work.run(session);
            sound = true;
        } finally {
            giveBack(session, sound);
        }
        return true;
    }

    private synchronized @Nullable Session take() {
        try {
            while (idle.isEmpty() && lent > 0) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        Session session = idle.poll();
        lent += session == null ? 0 : 1;
        return session;
    }

    private void giveBack(Session session, boolean sound) {
        synchronized (this) {
            lent--;
            notifyAll();
            if (sound && !closed) {
                idle.addFirst(session);
                return;
            }
        }
        session.drop();
    }

    /** Keeps what the functions that a query called have changed. */
    synchronized void commit() {
        try {
            for (Session session : idle) {
                if (session.isAlive()) {
                    session.leaveSnapshot();
                }
            }
        } catch (SQLException e) {
            throw database.failure("cannot end the snapshot", e, "run the job again");
        }
    }

    private void keep(int sessions) {
        while (idle.size() > sessions) {
            idle.removeLast().close();
        }
    }

    @Override
    public void close() {
        List<Session> all;
        synchronized (this) {
            closed = true;
            all = new ArrayList<>(idle);
            idle.clear();
        }
        all.forEach(Session::close);
        if (exporter != null) {
            exporter.close();
            exporter = null;
        }
    }
}
