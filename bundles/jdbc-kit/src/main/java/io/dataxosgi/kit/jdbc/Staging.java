package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Place;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The table that holds an atomic load's rows for one destination, each with its place in the source. */
record Staging(String table) {
    /** Orders the rows: a task's id in the high bits, and a rising number in the rest. */
    static final String ROW = "datax_row";

    private static final int ROW_BITS = 40;
    private static final int OWN_COLUMNS = 3;

    /** Named after the job, so that the next load finds what a killed one left. */
    static Staging of(Database database, String jobId, int destination) {
        return new Staging(database.beside("datax_stage_" + jobId + "_" + destination));
    }

    /** Drops all of a job's, from the last, so that those that are left after a crash are still numbered from 0. */
    static void dropAll(Session session, Database database, String jobId) throws SQLException {
        int count = 0;
        while (session.accepts("SELECT 1 FROM " + of(database, jobId, count).table() + " WHERE 1 = 0")) {
            count++;
        }
        while (count > 0) {
            session.execute("DROP TABLE " + of(database, jobId, --count).table());
        }
    }

    static int taskOf(long row) {
        return (int) (row >>> ROW_BITS);
    }

    String definition(Session session, List<String> types) {
        Safeguards safeguards = session.safeguards();
        return "CREATE TABLE " + table + " (" + Scratch.definitions(types) + ", " + ROW + " " + safeguards.longType()
                + " NOT NULL PRIMARY KEY, datax_position " + safeguards.longType() + ", datax_source "
                + safeguards.sourceType() + ")" + safeguards.tableOptions();
    }

    Outlet outlet(Session session, Config config, long tasks, int taskId) throws SQLException {
        Target target = Scratch.describe(session, table);
        long[] next = {(long) taskId << ROW_BITS};
        return Outlet.open(session, target, config, tasks, target.columns().size() - OWN_COLUMNS, (row, out) -> {
            Place place = row.place();
            out.putNumber(next[0]++);
            out.putNumber(place.position());
            out.putText(place.source());
        });
    }

    /** The first row at or after a number. */
    Optional<Long> first(Session session, long from) throws SQLException {
        return session
                .query(session.dialect().firstRows(select(ROW, ROW + " >= " + from), 1), row -> row.getLong(1))
                .stream()
                .findFirst();
    }

    /** The values of the rows that meet a condition. */
    StagedRows rows(int width, String condition) {
        return new StagedRows(Scratch.names(width), table, condition);
    }

    List<Place> places(Session session, String condition) throws SQLException {
        return session.query(
                select("datax_source, datax_position", condition),
                row -> new Place(Objects.requireNonNullElse(row.getString(1), ""), row.getLong(2)));
    }

    private String select(String columns, String condition) {
        return new StagedRows(List.of(columns), table, condition).inOrder();
    }
}
