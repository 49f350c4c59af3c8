package io.dataxosgi.kit.jdbc.changes;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What a database must do to be the target of a stream. A {@code table} is quoted, and every string is SQL. */
public interface ApplySupport {
    /**
     * Has a session neither check foreign keys, nor act on them, nor fire triggers: the source has done all that.
     *
     * @return the statement that gives the user the right to, if that is missing
     */
    Optional<String> bypassRules(Session session) throws SQLException;

    /** Whether such a session fires triggers all the same, and they cannot be paused. */
    default boolean alwaysFiresTriggers() {
        return false;
    }

    /** Whether a table has what {@link #bypassRules} was to keep from acting, and could not. */
    boolean hasRules(Session session, String table) throws SQLException;

    /** Switches off for one transaction what the session cannot bypass, and gives the statements that undo it. */
    default List<String> pause(Session session, String table) throws SQLException {
        return List.of();
    }

    /** The statements that give back the rights which go with a table when it is dropped. */
    default List<String> grantsOn(Session session, String table) throws SQLException {
        return List.of();
    }

    /** Sees to it that a commit survives a crash, as the source forgets what is committed. */
    default void commitDurably(Session session) throws SQLException {}

    /** What stands for a table in an update or delete, which must reach no other table's rows. */
    default String alone(Session session, String table) throws SQLException {
        return table;
    }

    /** The condition that a column has exactly the value of one parameter, or is null as that is, whatever its collation. */
    String sameAs(String column, String type);

    /** Deletes some of the rows that meet a condition. A last parameter says how many. */
    String deleteSome(String table, String condition);

    /** The condition that some columns have one of so many lists of parameters. */
    default String among(Syntax syntax, List<String> columns, int lists) {
        return syntax.among(columns, Collections.nCopies(lists, Collections.nCopies(columns.size(), "?")));
    }
}
