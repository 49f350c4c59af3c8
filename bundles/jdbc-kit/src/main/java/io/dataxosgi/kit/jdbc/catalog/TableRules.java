package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What a database enforces, computes or passes over when its tables get rows. By default it does none of that.
 * {@link DriverRules} asks the driver.
 *
 * <p>A {@code table} is spelt as in the job file. A {@code name} is SQL too, and is what {@link #identify} gives.
 */
public interface TableRules {
    /** The columns whose values the database computes, and takes from no insert. */
    default List<String> generatedColumns(Session session, String table) throws SQLException {
        return List.of();
    }

    /** Switches a table's triggers off in the open transaction, if the database can. Gives the statements that undo it. */
    default List<String> pauseTriggers(Session session, String table) throws SQLException {
        return List.of();
    }

    /** The sequences that number a target's columns, and do not notice numbers that are given. */
    default List<Sequence> sequences(Session session, InsertTarget target) throws SQLException {
        return List.of();
    }

    /** Which of a table's rows the session's DELETE can reach. */
    default Reach deletable(Session session, String table) throws SQLException {
        return Reach.ALL;
    }

    /** Whether the mode {@code replace} deletes the old row, with what that does to the rows that refer to it. */
    default boolean replacesByDeleting() {
        return false;
    }

    /** The one spelling of a table that foreign keys use. Empty if it is missing, or the session enforces no keys. */
    default Optional<String> identify(Session session, String table) throws SQLException {
        return Optional.empty();
    }

    /** The keys by which a table's rows refer to others. */
    default List<ForeignKey> keysOf(Session session, String name) throws SQLException {
        return List.of();
    }

    /** The keys that refer to some tables. */
    default List<ForeignKey> keysTo(Session session, Collection<String> names) throws SQLException {
        return List.of();
    }

    /** Whether a transaction can be told to check its deferred keys before the commit. */
    default boolean checksOnDemand() {
        return false;
    }

    /** The statement that tells it so for one table, if that has any. */
    default Optional<String> checking(Session session, InsertTarget target) throws SQLException {
        return Optional.empty();
    }

    /** One query that runs several statements, checks the keys after the last, and gives a row with each one's count. */
    default Optional<String> joined(List<String> statements) {
        return Optional.empty();
    }

    /** Whether a TRUNCATE takes a list of tables, as it must if they refer to each other. */
    default boolean truncatesTogether() {
        return false;
    }

    /** Empty unless the session can do without the checks of foreign keys for a while. */
    default Optional<Suspension> suspension(Session session) throws SQLException {
        return Optional.empty();
    }

    /** Whether writing a target in a {@link #suspension} can break no key but its own. */
    default boolean touchesOnlyItsKeys(Session session, InsertTarget target) throws SQLException {
        return false;
    }

    /** Why one transaction cannot fill so many tables from staging tables, and how to change that; if it cannot. */
    default Optional<String> lockShortage(Session session, List<String> tables) throws SQLException {
        return Optional.empty();
    }

    /** How many of a table's rows. */
    enum Reach {
        NONE,
        SOME,
        ALL
    }

    /** What numbers a column. */
    interface Sequence {
        String column();

        /** The statements that give the user what {@link #advance} needs; none if nothing is missing. */
        List<String> missingGrants();

        /** Moves it past the column's values, and never back. */
        void advance(Session session) throws SQLException;
    }

    /** The statements before and after a time in which foreign keys are not checked. */
    record Suspension(String begin, String end) {
        public void around(Session session, Session.Work work) throws SQLException {
            session.execute(begin);
            try {
                work.run(session);
            } finally {
                session.execute(end);
            }
        }
    }
}
