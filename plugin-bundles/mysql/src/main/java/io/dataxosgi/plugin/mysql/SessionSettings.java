package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.Guarantee;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The settings of a MySQL session that values depend on.
 *
 * @param modes the words of {@code sql_mode}
 * @param offset in which the server writes and reads a {@code timestamp}
 */
record SessionSettings(Set<String> modes, ZoneOffset offset) {
    /** MariaDB takes no offset beyond these hours. */
    private static final int WESTMOST = -12;

    private static final int EASTMOST = 13;

    /** A source may pause in the middle of a transaction. Only MariaDB reads the comment. */
    private static final String NO_IDLE_LIMITS = "wait_timeout = 172800 /*M!100300 , idle_transaction_timeout = 0,"
            + " idle_readonly_transaction_timeout = 0, idle_write_transaction_timeout = 0 */";

    static SessionSettings of(Session session) throws SQLException {
        Session.Mapper<SessionSettings> mapper = row -> new SessionSettings(
                Set.copyOf(List.of(row.getString(1).split(","))), ZoneOffset.ofTotalSeconds(row.getInt(2)));
        return session.query("SELECT @@sql_mode, TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), NOW())", mapper)
                .get(0);
    }

    /**
     * Reading and writing rows, the zone becomes its present offset: {@code NOW()} stays what it was, and no time is
     * ambiguous when clocks go back. Writers are strict, so that the server refuses what it would otherwise cut.
     */
    void pin(Session session, Session.Purpose purpose) throws SQLException {
        List<String> assignments = new ArrayList<>(List.of("NAMES utf8mb4"));
        Set<String> pinned = new TreeSet<>(modes);
        if (purpose == Session.Purpose.READ || purpose == Session.Purpose.LOAD) {
            double hours = offset.getTotalSeconds() / 3600.0;
            boolean usable = hours != 0 && hours >= WESTMOST && hours <= EASTMOST;
            assignments.add("time_zone = '" + (usable ? offset.getId() : "+00:00") + "'");
        }
        if (purpose != Session.Purpose.READ) {
            pinned.add("STRICT_ALL_TABLES");
        }
        if (purpose == Session.Purpose.LOAD) {
            // An id of 0 stays 0, and an empty text stays empty.
            pinned.add("NO_AUTO_VALUE_ON_ZERO");
            pinned.removeAll(List.of("EMPTY_STRING_IS_NULL", "NO_BACKSLASH_ESCAPES"));
            // A note, as for rounding to a column's scale, does not fail an insert, so it must not fail LOAD DATA.
            assignments.add("sql_notes = 0");
        }
        pinned.remove("");
        assignments.add("sql_mode = '" + String.join(",", pinned) + "'");
        // A limit for the whole server would cut every result in silence.
        assignments.add("sql_select_limit = " + Long.MAX_VALUE);
        assignments.add(NO_IDLE_LIMITS);
        session.execute("SET " + String.join(", ", assignments));
        if (purpose == Session.Purpose.LOAD && session.context().guarantee() != Guarantee.NONE) {
            lockNoGaps(session);
        }
    }

    /**
     * At a higher level, a batch that is undone leaves its gaps locked until the checkpoint, and channels deadlock over
     * them. A server that logs statements refuses writes at this one.
     */
    private static void lockNoGaps(Session session) throws SQLException {
        if (!session.query("SHOW VARIABLES LIKE 'binlog_format'", row -> row.getString(2))
                .contains("STATEMENT")) {
            session.execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
        }
    }
}
