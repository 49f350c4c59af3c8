package io.dataxosgi.kit.jdbc.changes;

import io.dataxosgi.spi.State;
import java.sql.SQLException;

/** A log that is being read. */
public interface Feed extends AutoCloseable {
    /** Where the reading stands. */
    enum Step {
        WITHIN_TRANSACTION,
        BETWEEN_TRANSACTIONS,
        /** Between transactions, after a short wait in which nothing came. */
        IDLE,
        /** All before the limit is sent, and nothing after it. */
        AT_LIMIT
    }

    /** Sets a limit, before the first step. */
    void stopAt(State point);

    /** Reads a little, and sends the rows in it. */
    Step next() throws SQLException;

    /** Where to go on, after any step that is not within a transaction. */
    State point();

    /** Lets the source forget what is before a point. It is cheap unless that has moved. */
    default void release(State point) throws SQLException {}

    /** Ends the reading in order, so that the source has surely heard of the last release. */
    default void finish() throws SQLException {}

    @Override
    void close();
}
