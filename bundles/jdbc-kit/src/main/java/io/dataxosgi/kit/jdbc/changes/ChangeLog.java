package io.dataxosgi.kit.jdbc.changes;

import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.ChangeSource;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One mirror's view of a database's log of changes. A {@code point} is a place in that log, in the dialect's own form. A table
 * goes by its quoted name, as the reader's schemas have it.
 */
public interface ChangeLog extends AutoCloseable {
    /** Opens no log yet. */
    interface Factory {
        ChangeLog open(SessionFactory database, ChangeContext context) throws SQLException;
    }

    /** Snapshots that know their point in the log. They fail rather than do without. */
    interface Pinned extends Snapshots, AutoCloseable {
        /** Once one has begun. */
        State point();

        @Override
        default boolean isolatesQueries() {
            return false;
        }

        @Override
        default void close() {}
    }

    /** Each setting or right that is missing, with the statement that mends it. */
    List<String> problems() throws SQLException;

    /** The same, for what some tables need. */
    default List<String> problems(Collection<String> tables) throws SQLException {
        return List.of();
    }

    /** Keeps other runs of the mirror out until it is closed. Returns false if one is under way. */
    boolean lock() throws SQLException;

    /** What the server keeps for a mirror of this name, if anything. */
    default Optional<String> leftover() throws SQLException {
        return Optional.empty();
    }

    /** Why the changes after a point cannot be had; empty if they can. */
    Optional<String> gapAt(State point) throws SQLException;

    /** A point after all that is committed now. */
    State end() throws SQLException;

    /** Of every table of the database. */
    Map<String, TableFacts> tables() throws SQLException;

    /** Whether the log has the statements that change tables. If not, only the catalog tells of them. */
    boolean hasStatements();

    /**
     * What has become of a table's rows, given that it has lost no column.
     *
     * @param statement the one that the log has for it; may be empty
     * @return for each new column its value in the old rows, as a literal; empty if rows may have changed in other ways
     */
    Optional<Map<String, Optional<String>>> explain(TableFacts before, TableFacts now, String statement);

    /** What such a statement has taken from a table, if that is data. */
    default Optional<String> lossBy(String statement) {
        return Optional.empty();
    }

    /** Has the log hold the changes of just these tables from now on. */
    default void cover(Collection<String> tables) throws SQLException {}

    /** For the tables that are covered. With {@code anew}, the mirror's log starts at the snapshot. */
    Pinned snapshots(Collection<String> tables, boolean anew) throws SQLException;

    Feed follow(State point, FollowedTables tables, ChangeSender out) throws SQLException;

    /** Asked on another thread. The point may be empty. */
    ChangeSource.Backlog backlog(State point) throws SQLException;

    /** Removes what the server keeps for the mirror, and says what that was. */
    default List<String> drop() throws SQLException {
        return List.of();
    }

    @Override
    void close();

    /** The failure for a {@link #gapAt}. */
    static JobException gap(String location, String cause) {
        return new JobException(location + " no longer has the changes after the mirror's position: " + cause
                + ". The target stays as it is. To copy everything afresh, run with --restart");
    }
}
