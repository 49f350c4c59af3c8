package io.dataxosgi.plugin.sqlite;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConnection;

/**
 * Lets channels take turns at a file. SQLite cannot signal that a lock is free, only ask whether to try again; unlike
 * its own timeout, this wait ends when the job is cancelled.
 */
final class LockWait extends BusyHandler {
    private static final int PAUSE_MILLIS = 5;
    private static final long MOST_PAUSES = Duration.ofMinutes(10).toMillis() / PAUSE_MILLIS;

    private final SQLiteConnection connection;
    private final CountDownLatch aborted = new CountDownLatch(1);

    LockWait(SQLiteConnection connection) {
        this.connection = connection;
    }

    /** Ends the wait, and any statement that is running. */
    void abort() throws SQLException {
        aborted.countDown();
        if (!connection.isClosed()) {
            connection.getDatabase().interrupt();
        }
    }

    @Override
    protected int callback(int pauses) {
        try {
            return pauses < MOST_PAUSES && !aborted.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS) ? 1 : 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }
}
