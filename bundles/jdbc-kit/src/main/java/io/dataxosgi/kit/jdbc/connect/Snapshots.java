package io.dataxosgi.kit.jdbc.connect;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Optional;

/**
 * How a database lets many queries see one moment of it. Nothing here may need more rights than reading does, or change
 * anything. The kit tries {@link #export}, then {@link #beginTogether}, and last {@link #begin} for one session alone.
 */
public interface Snapshots {
    /**
     * Starts a transaction whose queries all see the database as it is now.
     *
     * @throws SQLException with the reason, if this database has no such transactions
     */
    void begin(Session session) throws SQLException;

    /** Starts a snapshot that others can {@link #join} while the session stays open, and names it; empty if it cannot. */
    default Optional<String> export(Session session) throws SQLException {
        return Optional.empty();
    }

    /** Whether more connections can surely join at once. If not, the kit tries that before it counts on it. */
    default boolean hasRoom(Session session) throws SQLException {
        return true;
    }

    /** Puts a session into an exported snapshot. It throws if that is gone. */
    default void join(Session session, String name) throws SQLException {
        throw new SQLFeatureNotSupportedException("no snapshot was exported");
    }

    /** Whether {@link #beginTogether} can succeed. */
    default boolean beginsTogether() {
        return false;
    }

    /** Tries to {@link #begin} the same snapshot in several sessions. If not sure of that, it leaves none open. */
    default boolean beginTogether(List<Session> sessions, int tries) throws SQLException {
        return false;
    }

    /** Why only one session may be left to read, and how to get more. */
    String whyAlone();

    /** Frees the locks of a session's queries so far, and gets over an error. The snapshot stays. */
    default void rewind(Session session) throws SQLException {}

    /** Throws if the rows that a session has just read may not be those of its snapshot. */
    default void confirm(Session session) throws SQLException {}

    /** Whether a query outside a transaction sees one moment, so that a lone task needs no snapshot. */
    default boolean isolatesQueries() {
        return true;
    }

    /**
     * Whether a snapshot holds all that is read.
     *
     * @param tables as the job names them; the empty text stands for a query
     */
    default boolean covers(Session session, List<String> tables) throws SQLException {
        return true;
    }
}
