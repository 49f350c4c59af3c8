package io.dataxosgi.blackbox.stress;

import io.dataxosgi.blackbox.harness.Running;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.Awaitility;

/** Makes transfers in a source, and adds up the accounts of its mirror, whenever their servers are there. */
final class Business implements AutoCloseable {
    private static final int TRANSFER_MILLIS = 4;
    private static final int AUDIT_MILLIS = 40;

    private final ScheduledExecutorService clerks = Executors.newScheduledThreadPool(2);
    private final AtomicLong numbers = new AtomicLong();
    private final Set<Long> totals = ConcurrentHashMap.newKeySet();
    private final Bank source;
    private final Random random;
    private Connection connection;

    Business(Bank source, Random random) {
        this.source = source;
        this.random = random;
        clerks.scheduleWithFixedDelay(this::transfer, 0, TRANSFER_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void transfer() {
        try {
            if (connection == null) {
                connection = source.connect();
            }
            Bank.transfer(connection, random, numbers.incrementAndGet());
        } catch (SQLException serverIsAway) {
            disconnect();
        }
    }

    private void disconnect() {
        try (Connection lost = connection) {
            connection = null;
        } catch (SQLException e) {
            // It went with its server.
        }
    }

    void audit(Bank target) {
        clerks.scheduleWithFixedDelay(
                () -> {
                    try {
                        totals.add(target.total());
                    } catch (SQLException e) {
                        // The server is away; the next look may find it.
                    }
                },
                0,
                AUDIT_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    /** The number of the latest transfer that has begun. */
    long latest() {
        return numbers.get();
    }

    /** Each sum that the target has shown. */
    Set<Long> totals() {
        return totals;
    }

    @Override
    public void close() {
        clerks.shutdown();
        Awaitility.await().atMost(Running.PATIENCE).until(clerks::isTerminated);
        disconnect();
    }
}
