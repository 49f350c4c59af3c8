package io.dataxosgi.kit.jdbc.guarantee;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.write.StagingColumns;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.row.Place;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The table that holds one destination's rows until the commit, each with its place in the source. */
record StagingTable(Database database, String table) {

    /** The rows of one statement. It is a power of four, so that it can be quartered down to one. */
    private static final int CHUNK_ROWS = 1 << 16;

    private static final int ROW_BITS = 40;

    /** Named after the job, so that the next load finds what a killed one left. */
    static StagingTable of(Database database, String jobId, int destination) {
        return new StagingTable(database, database.beside("datax_stage_" + jobId + "_" + destination));
    }

    static StagingTable of(WriterSplit split) {
        return new StagingTable(split.database(), split.staging());
    }

    /** Drops all of a job's, from the last, so that those that are left after a crash are still numbered from 0. */
    static void dropAll(Session session, Database database, String jobId) throws SQLException {
        int count = 0;
        while (of(database, jobId, count).exists(session)) {
            count++;
        }
        while (count > 0) {
            session.execute("DROP TABLE " + of(database, jobId, --count).table());
        }
    }

    static int taskOf(long row) {
        return (int) (row >>> ROW_BITS);
    }

    boolean exists(Session session) {
        return database.dialect().catalog().exists(session, table);
    }

    static long firstOf(int task) {
        return (long) task << ROW_BITS;
    }

    /** The condition for the rows from one number to before another. */
    static String between(long from, long to) {
        return StagingColumns.ROW + " >= " + from + " AND " + StagingColumns.ROW + " < " + to;
    }

    /** The condition for the rows of some numbers. */
    static String among(List<Long> rows) {
        return Syntax.inLists(rows).stream()
                .map(list ->
                        list.stream().map(String::valueOf).collect(joining(",", StagingColumns.ROW + " IN (", ")")))
                .collect(joining(" OR ", "(", ")"));
    }

    /** The number after those that earlier attempts at a task have committed. */
    long next(Session session, int task) throws SQLException {
        String last = session.texts("SELECT MAX(" + StagingColumns.ROW + ") FROM " + table + " WHERE " + of(task))
                .get(0);
        return last == null ? firstOf(task) : Long.parseLong(last) + 1;
    }

    /** Removes what earlier attempts at a task have committed. */
    void clear(Session session, int task) throws SQLException {
        session.execute("DELETE FROM " + table + " WHERE " + of(task));
    }

    private static String of(int task) {
        return between(firstOf(task), firstOf(task + 1));
    }

    /** Reads each row's number and then its cells at some positions, in order and a chunk at a time. */
    <T> void scan(Session session, List<Integer> positions, Session.Mapper<T> mapper, Consumer<T> taker)
            throws SQLException {
        String columns = StagingColumns.ROW
                + positions.stream().map(i -> ", " + StagingColumns.name(i)).collect(joining());
        inChunks(
                session,
                (from, to) -> session.query(select(columns, between(from, to)), mapper)
                        .forEach(taker));
    }

    /** Work on the rows from one number to before another. */
    interface Chunk {
        void take(long from, long to) throws SQLException;
    }

    void inChunks(Session session, Chunk work) throws SQLException {
        for (Optional<Long> at = first(session, 0); at.isPresent(); at = first(session, at.get() + CHUNK_ROWS)) {
            work.take(at.get(), at.get() + CHUNK_ROWS);
        }
    }

    /** Gives it its key, if it was defined without. */
    void ensureKey(Session session) throws SQLException {
        if (database.guarantees().addsStagingKeyLate()
                && database.dialect().catalog().primaryKey(session, table).isEmpty()) {
            session.execute("ALTER TABLE " + table + " ADD PRIMARY KEY (" + StagingColumns.ROW + ")");
        }
    }

    String definition(Session session, InsertTarget target, boolean keyed) throws SQLException {
        GuaranteeSupport guarantees = database.guarantees();
        GuaranteeSupport.OwnTypes types = guarantees.ownTypes();
        return "CREATE TABLE " + table + " (" + StagingColumns.definitions(guarantees.columnTypes(session, target))
                + ", " + StagingColumns.ROW + " " + types.bigint()
                + " NOT NULL" + (keyed ? " PRIMARY KEY" : "") + ", datax_position " + types.bigint() + ", datax_source "
                + types.source() + ")" + guarantees.tableOptions();
    }

    /**
     * Prepares the loaders for the table that takes a task's rows: its staging table, if it has one.
     *
     * @param numbers gives each staged row its own
     */
    static TableLoaders loaders(WriterSplit split, Session session, LongSupplier numbers) throws SQLException {
        if (split.staging().isEmpty()) {
            return split.loaders(session);
        }
        InsertTarget target =
                StagingColumns.describe(session, split.database().dialect().catalog(), split.staging());
        return split.loaders(session, target, (row, out) -> {
            Place place = row.place();
            out.putNumber(numbers.getAsLong());
            out.putNumber(place.position());
            out.putText(place.source());
        });
    }

    /** The first row at or after a number. */
    Optional<Long> first(Session session, long from) throws SQLException {
        String query = session.syntax().firstRows(select(StagingColumns.ROW, StagingColumns.ROW + " >= " + from), 1);
        return session.connection().numbers(query).stream().findFirst();
    }

    List<Place> places(Session session, String condition) throws SQLException {
        return session.query(
                select("datax_source, datax_position", condition),
                row -> new Place(Objects.requireNonNullElse(row.getString(1), ""), row.getLong(2)));
    }

    private String select(String columns, String condition) {
        return StagingColumns.inOrder(new Selection(columns, table, List.of(condition)));
    }
}
