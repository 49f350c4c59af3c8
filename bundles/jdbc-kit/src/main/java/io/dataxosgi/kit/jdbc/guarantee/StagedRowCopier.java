package io.dataxosgi.kit.jdbc.guarantee;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.write.BadColumnFinder;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.kit.jdbc.write.StagingColumns;
import io.dataxosgi.spi.LateRejections;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Place;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The staged rows for one target, while they are published. Each {@code rows} is a condition on the staging table. */
final class StagedRowCopier {
    private static final int MOST_REFUSED_AT_ONCE = 256;

    private final Session session;
    private final Destination destination;
    private final Dialect dialect;
    private final StagingTable staging;
    private final InsertTarget target;
    private final LateRejections rejections;
    private final String insert;
    private final SkipCounter skipCounter;
    private final Optional<String> checking;
    private final Map<Long, DataException> refused = new TreeMap<>();

    StagedRowCopier(Session session, Publication.Part part, LateRejections rejections) throws SQLException {
        this.session = session;
        this.rejections = rejections;
        destination = part.destination();
        dialect = destination.dialect();
        staging = part.staging();
        target = part.target();

        // No SQL has a NUL, so that stands for the condition.
        insert = dialect.writing().insertStaged(session, target, rows("\0"));
        skipCounter = dialect.writing().skipCounter(session, target);
        checking = dialect.rules().checking(session, target);
    }

    Destination destination() {
        return destination;
    }

    StagingTable staging() {
        return staging;
    }

    String insert(String rows) {
        return insert.replace("\0", rows);
    }

    /**
     * Copies rows to the target, and returns how many it passed over.
     *
     * @param most how many there are at most, which saves counting them if all are taken
     */
    long copy(String rows, long most) throws SQLException {
        return skipCounter.during(() -> {
            long taken = staging.database().guarantees().publish(session, insert(rows));
            return taken < 0 || taken >= most ? 0 : untaken(rows, taken);
        });
    }

    /** Copies all rows as they are stored; or returns false, having done nothing, if their order may matter. */
    boolean copyUnordered() throws SQLException {
        GuaranteeSupport guarantees = staging.database().guarantees();
        List<String> chunks = guarantees.unorderedChunks(session, staging.table(), target);
        for (String chunk : chunks) {
            guarantees.publish(
                    session,
                    dialect.writing()
                            .insert(session, target.takingRowsOf(rows(chunk).sql()), ""));
        }
        return !chunks.isEmpty();
    }

    long untaken(String rows, long taken) throws SQLException {
        return Math.max(0, session.number(rows(rows).of("COUNT(*)").sql()) - taken);
    }

    /** Whether {@link #check} can make up for a suspension of the database's own checks. */
    boolean bearsSuspension() throws SQLException {
        return destination.keys().stream()
                        .allMatch(key -> positions(key.columns()).isPresent())
                && dialect.rules().touchesOnlyItsKeys(session, target);
    }

    /** Fails if copied rows break a key that the database has not checked yet, or was told not to. */
    void check(String rows, boolean suspended) throws SQLException {
        if (checking.isPresent()) {
            session.execute(checking.get());
        }
        for (ForeignKey key : destination.keys()) {
            Optional<List<Integer>> written = positions(key.columns());
            boolean unchecked = suspended || (key.deferred() && !dialect.rules().checksOnDemand());
            if (unchecked && written.isPresent() && hasOrphan(rows, key, written.get())) {
                throw new Orphan(key);
            }
        }
    }

    /** What the database would have said at the commit. */
    static final class Orphan extends SQLIntegrityConstraintViolationException {
        private static final long serialVersionUID = 1L;

        Orphan(ForeignKey key) {
            super("the foreign key (" + String.join(", ", key.columns()) + ") finds no row in " + key.parent());
        }
    }

    private boolean hasOrphan(String rows, ForeignKey key, List<Integer> written) throws SQLException {
        List<String> cells = written.stream()
                .map(i -> "datax_child." + StagingColumns.name(i))
                .toList();
        String parent = IntStream.range(0, cells.size())
                .mapToObj(
                        i -> "datax_parent." + session.quote(key.parentColumns().get(i)) + " = " + cells.get(i))
                .collect(joining(" AND ", "SELECT 1 FROM " + key.parent() + " datax_parent WHERE ", ""));
        return session.hasRows(staging.table() + " datax_child WHERE (" + rows + ")"
                + cells.stream().map(cell -> " AND " + cell + " IS NOT NULL").collect(joining())
                + " AND NOT EXISTS (" + parent + ")");
    }

    /** Where some of the target's columns are among those that the job writes; empty unless it writes them all. */
    Optional<List<Integer>> positions(List<String> columns) {
        List<String> written = Column.names(target.columns());
        List<String> folded = TableNames.folded(written);
        List<Integer> positions = columns.stream()
                .map(name ->
                        written.contains(name) ? written.indexOf(name) : folded.indexOf(name.toLowerCase(Locale.ROOT)))
                .toList();
        return positions.contains(-1) ? Optional.empty() : Optional.of(positions);
    }

    Kind kind(int position) {
        return dialect.types().kind(target.columns().get(position));
    }

    /** Counts rows as filtered. The task of the first stands for all, as each writes this table. */
    void filtered(long firstRow, long count) {
        if (count > 0) {
            rejections.filtered(StagingTable.taskOf(firstRow), count);
        }
    }

    void refuse(long row, Fault fault, SQLException cause) throws SQLException {
        refused.put(row, new BadColumnFinder(target.columns(), List.of()).place(fault.dirty(cause)));
        if (refused.size() == MOST_REFUSED_AT_ONCE) {
            reportRefused();
        }
    }

    void reportRefused() throws SQLException {
        if (refused.isEmpty()) {
            return;
        }
        String condition = StagingTable.among(List.copyOf(refused.keySet()));
        Iterator<Place> places = staging.places(session, condition).iterator();
        Iterator<Map.Entry<Long, DataException>> causes = refused.entrySet().iterator();
        Cursor values = dialect.read(session, StagingColumns.inOrder(rows(condition)), ReadOptions.EXACT);
        while (values.next()) {
            Map.Entry<Long, DataException> cause = causes.next();
            int task = StagingTable.taskOf(cause.getKey());
            rejections.reject(task, places.next(), cause.getValue(), out -> values.addCells(out, 0));
        }
        refused.clear();
    }

    private Selection rows(String condition) {
        List<String> columns = StagingColumns.names(target.columns().size());
        return new Selection(String.join(", ", columns), staging.table(), List.of(condition));
    }
}
