package io.dataxosgi.plugin.postgresql.changes;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.changes.Feed;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeSender;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;

/** The transactions that a slot sends, in the order of their commits. */
final class PgoutputFeed implements Feed {
    static final String RESTORED = "its log is not the one that the mirror has read, as after a restore from a backup";
    static final int SILENCE_MILLIS = 60_000;
    /** The driver cannot wait for a message and answer the server at once, so a source that is idle is asked now and then. */
    private static final long IDLE_MILLIS = 10;

    private static final long EPOCH_MILLIS = 946_684_800_000L;
    private static final long STATUS_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final String location;
    private final Session session;
    private final PGReplicationStream stream;
    private final RowMessages rows;
    private final ChangeSender out;
    private final String system;
    private long lsn;
    private long lastCommit;
    private long lastCommitTime;
    private long limit = Long.MAX_VALUE;
    private boolean withinTransaction;
    /** The last transaction that the target has is still to come again, and must be the same. */
    private boolean awaitsLast;

    private State released = State.EMPTY;
    private long nextStatus = System.nanoTime();

    /** Takes how far the slot has been told that the target is. */
    PgoutputFeed(
            SessionFactory database, String slot, LogPoint from, long confirmed, RowMessages rows, ChangeSender out)
            throws SQLException {
        this.location = database.location();
        this.rows = rows;
        this.out = out;
        this.system = from.system();
        this.lsn = from.lsn();
        this.lastCommit = from.lastCommit();
        this.lastCommitTime = from.lastCommitTime();
        this.awaitsLast = lastCommit >= confirmed;
        this.session = database.open(Session.Purpose.FOLLOW);
        try {
            // A slow target holds the reading up for any time.
            session.execute("SET wal_sender_timeout = 0; " + PostgresqlChangeLog.KEEP_ALIVE);
            stream = session.jdbc()
                    .unwrap(PGConnection.class)
                    .getReplicationAPI()
                    .replicationStream()
                    .logical()
                    .withSlotName(slot)
                    .withSlotOption("proto_version", 1)
                    .withSlotOption("publication_names", slot)
                    .withStartPosition(LogSequenceNumber.valueOf(Math.max(confirmed, lastCommit)))
                    .withStatusInterval(10, TimeUnit.SECONDS)
                    .withAutomaticFlush(false)
                    .start();
            // The driver would take a timeout within a message for a pause between two.
            session.jdbc().setNetworkTimeout(Runnable::run, 0);
        } catch (SQLException | RuntimeException e) {
            session.drop();
            throw e;
        }
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the job was cancelled");
        }
    }

    @Override
    public void stopAt(State point) {
        limit = LogPoint.of(point).lsn();
    }

    @Override
    public Step next() throws SQLException {
        ByteBuffer message = stream.readPending();
        if (message == null) {
            return withinTransaction ? Step.WITHIN_TRANSACTION : idle();
        }
        byte kind = message.get();
        switch (kind) {
            case 'B' -> {
                return begin(message.getLong(), message.getLong());
            }
            case 'C' -> {
                withinTransaction = false;
                awaitsLast = false;
                message.get();
                lastCommit = message.getLong();
                lsn = Math.max(lsn, message.getLong());
                lastCommitTime = message.getLong();
                return lsn >= limit ? Step.AT_LIMIT : Step.BETWEEN_TRANSACTIONS;
            }
            case 'R' -> rows.describe(message);
            case 'I', 'U', 'D', 'T' -> {
                if (!awaitsLast) {
                    rows.send(kind, message);
                }
            }
            // The origin of a transaction, and the name of a type.
            case 'O', 'Y' -> {}
            default -> throw new SQLException("the slot has sent a message of the unknown kind " + (char) kind);
        }
        return Step.WITHIN_TRANSACTION;
    }

    private Step begin(long commit, long time) {
        if (awaitsLast ? commit != lastCommit || time != lastCommitTime : commit < lsn) {
            throw ChangeLog.gap(location, RESTORED);
        }
        if (commit >= limit && !awaitsLast) {
            lsn = Math.max(lsn, limit);
            return Step.AT_LIMIT;
        }
        withinTransaction = true;
        out.committedAt(EPOCH_MILLIS + time / 1000);
        return Step.WITHIN_TRANSACTION;
    }

    /** The server tells how far it has read also when none of that is for us, which is what lets the slot move on. */
    private Step idle() throws SQLException {
        if (stream.isClosed()) {
            throw new SQLException("the server has ended the replication", "08006");
        }
        long received = stream.getLastReceiveLSN().asLong();
        if (awaitsLast && received > lastCommit) {
            throw ChangeLog.gap(location, RESTORED);
        }
        lsn = awaitsLast ? lsn : Math.max(lsn, Math.min(received, limit));
        if (lsn >= limit && !awaitsLast) {
            return Step.AT_LIMIT;
        }
        if (System.nanoTime() - nextStatus >= 0) {
            sendStatus();
        }
        pause(IDLE_MILLIS);
        // Until the server has read as far as the target is, the slot must not be told of that.
        return awaitsLast ? Step.WITHIN_TRANSACTION : Step.IDLE;
    }

    private void sendStatus() throws SQLException {
        nextStatus = System.nanoTime() + STATUS_NANOS;
        stream.forceUpdateStatus();
    }

    @Override
    public State point() {
        return new LogPoint(system, lsn, lastCommit, lastCommitTime).state();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It is asked after each transaction.
    public void release(State point) throws SQLException {
        if (point != released) {
            released = point;
            LogSequenceNumber durable =
                    LogSequenceNumber.valueOf(LogPoint.of(point).lsn());
            stream.setFlushedLSN(durable);
            stream.setAppliedLSN(durable);
            if (System.nanoTime() - nextStatus >= 0) {
                sendStatus();
            }
        }
    }

    @Override
    public void finish() throws SQLException {
        sendStatus();
        session.jdbc().setNetworkTimeout(Runnable::run, SILENCE_MILLIS);
        stream.close();
        session.close();
    }

    @Override
    public void close() {
        session.drop();
    }
}
