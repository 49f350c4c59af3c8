package io.dataxosgi.kit.jdbc.apply;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.changes.ApplySupport;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.kit.jdbc.write.CellEncoder;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowValues;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The statements that change the rows of one table of the target, within the session's transaction. */
final class TargetTable {
    /** How many keys a delete lists. A few sizes keep the statements few. */
    private static final int[] LIST_SIZES = {512, 64, 8, 1};

    /** Some cells of rows, as the parameters of a statement. */
    final class Cells {
        private final List<Integer> places;
        private final RowValues values;

        private Cells(List<Integer> places) {
            this.places = places;
            List<CellEncoder> encoders = places.stream()
                    .map(place -> new CellEncoder(
                            all.names().get(place),
                            mappings.get(place),
                            facts.isEmpty() ? ColumnFacts.NONE : facts.get(place),
                            false,
                            session.context()))
                    .toList();
            List<Integer> others = IntStream.range(0, mappings.size())
                    .boxed()
                    .filter(not(places::contains))
                    .toList();
            this.values = new RowValues(new RowEncoder(encoders, others, (row, out) -> {}));
        }

        /** In the order of the table's columns. */
        List<@Nullable Object> of(Row row) {
            try {
                return values.of(row);
            } catch (DataException e) {
                throw destination.error("a changed row does not fit " + destination.table() + ": " + e.getMessage()
                        + "; remove the cause, and run the job again");
            }
        }

        /** Returns the number of the next parameter. */
        int bind(PreparedStatement statement, int first, Row row) throws SQLException {
            List<@Nullable Object> bound = of(row);
            for (int at = 0; at < places.size(); at++) {
                mappings.get(places.get(at)).binder().bind(statement, first + at, bound.get(at));
            }
            return first + places.size();
        }

        List<String> names() {
            return places.stream().map(all.names()::get).toList();
        }

        String each(String pattern, String between) {
            return names().stream().map(name -> pattern.replace("#", name)).collect(joining(between));
        }

        String same() throws SQLException {
            if (types.isEmpty()) {
                types = destination.database().guarantees().columnTypes(session, all);
            }
            return places.stream()
                    .map(place -> support.sameAs(all.names().get(place), types.get(place)))
                    .collect(joining(" AND "));
        }
    }

    private final Destination destination;
    private final Session session;
    private final Statements statements;
    private final ApplySupport support;
    private final boolean lenient;
    /** With a column for each cell, also for those that the target computes. */
    private final InsertTarget all;

    private final List<ColumnMapping> mappings;
    private final List<ColumnFacts> facts;
    private final List<Integer> written;
    private final List<Integer> key;
    private final boolean keyed;
    private final String alone;
    private final WriterSplit split;
    private final Map<List<Integer>, Cells> cells = new HashMap<>();
    private List<String> types = List.of();
    private @Nullable TableLoaders loaders;

    TargetTable(
            SourceTable source,
            Destination destination,
            DestinationChecker checker,
            Session session,
            Statements statements,
            Survey.Flow flow)
            throws SQLException {
        Dialect dialect = destination.dialect();
        this.destination = destination;
        this.session = session;
        this.statements = statements;
        this.support = dialect.applying().orElseThrow();
        this.lenient = flow != Survey.Flow.CHANGES;
        this.all = checker.describe(destination, session, true);
        this.facts = destination.facts();
        InsertTarget target = checker.describe(destination, session);
        this.split = WriterSplit.of(
                dialect,
                session.config(),
                checker.destinations()
                        .splits(List.of(destination), any -> "")
                        .get(0)
                        .state(),
                session.context());
        this.mappings = dialect.types().forWriting(session, all.table(), all.columns());
        this.written =
                target.written(IntStream.range(0, mappings.size()).boxed().toList());
        this.alone = support.alone(session, destination.table());
        List<String> names = Column.names(source.schema());
        for (String computed : source.neverSent()) {
            if (written.contains(names.indexOf(computed))) {
                throw destination.error(
                        "the source computes " + computed + " and does not send it, so " + destination.table()
                                + " must compute it too; make it a generated column there, or leave the table out");
            }
        }
        this.key = flow == Survey.Flow.UPSERTS
                ? keyOfTarget(target)
                : source.schema().key().stream().map(names::indexOf).sorted().toList();
        this.keyed = !key.isEmpty();
    }

    private List<Integer> keyOfTarget(InsertTarget target) throws SQLException {
        List<String> names = target.mode().key().isEmpty()
                ? session.quote(destination.primaryKey(session))
                : target.mode().key();
        if (!target.mode().changesRows() || names.isEmpty() || !all.names().containsAll(names)) {
            throw destination.error(
                    WriterParameters.WRITE_MODE,
                    "changes go by a key; give " + destination.table()
                            + " a primary key among the job's columns, and write \"update\"");
        }
        return names.stream().map(all.names()::indexOf).sorted().toList();
    }

    /** As the job spells it. */
    String name() {
        return destination.table();
    }

    /** As an update or a delete names it. */
    String alone() {
        return alone;
    }

    /** The cells that tell rows apart. */
    List<Integer> identity() {
        return keyed ? key : written;
    }

    /** Whether an update that lacks these cells must leave some of the target's values. */
    boolean needs(Set<Integer> unsent) {
        return !unsent.isEmpty() && !Collections.disjoint(unsent, written);
    }

    /** The places must rise. */
    Cells cells(List<Integer> places) {
        return cells.computeIfAbsent(places, Cells::new);
    }

    String columnAt(int place) {
        return all.names().get(place);
    }

    Binder binderAt(int place) {
        return mappings.get(place).binder();
    }

    void empty() throws SQLException {
        session.execute("DELETE FROM " + alone);
    }

    /** Rows that have these values already, as by the column's default, are not written again. */
    void fill(Row row, Set<Integer> unsent) throws SQLException {
        Cells filled = cells(written.stream().filter(not(unsent::contains)).toList());
        if (!filled.places.isEmpty()) {
            String kept = keepingTimes(filled.places);
            PreparedStatement update = statements.of("UPDATE " + alone + " SET " + filled.each("# = ?", ", ") + kept
                    + " WHERE NOT (" + filled.same() + ")");
            filled.bind(update, filled.bind(update, 1, row), row);
            update.executeUpdate();
        }
    }

    /** Further assignments for an update of some columns, without which MySQL would set one of ON UPDATE to the present time. */
    String keepingTimes(List<Integer> set) {
        return written.stream()
                .filter(place -> !set.contains(place)
                        && mappings.get(place).column().type().matches("datetime|timestamp"))
                .map(place -> ", " + columnAt(place) + " = " + columnAt(place))
                .collect(joining());
    }

    void remove(PendingChanges changes, RowBatch rows) throws SQLException {
        List<PendingChanges.Outcome> gone = changes.outcomes().stream()
                .filter(outcome -> outcome.removed > 0)
                .toList();
        Cells identity = cells(identity());
        long deleted = 0;
        for (int done = 0; done < gone.size(); ) {
            int left = gone.size() - done;
            int size = keyed
                    ? IntStream.of(LIST_SIZES)
                            .filter(most -> most <= left && (most <= 64 || key.size() == 1))
                            .findFirst()
                            .orElseThrow()
                    : 1;
            PreparedStatement delete = statements.of(
                    keyed
                            ? "DELETE FROM " + alone + " WHERE "
                                    + (size == 1
                                            ? identity.each("# = ?", " AND ")
                                            : support.among(session.syntax(), identity.names(), size))
                            : support.deleteSome(alone, identity.same()));
            int parameter = 1;
            for (PendingChanges.Outcome outcome : gone.subList(done, done + size)) {
                parameter = identity.bind(delete, parameter, rows.row(outcome.oldRow));
            }
            if (!keyed) {
                delete.setInt(parameter, gone.get(done).removed);
            }
            deleted += delete.executeUpdate();
            done += size;
        }
        if (!lenient
                && deleted
                        != gone.stream().mapToLong(outcome -> outcome.removed).sum()) {
            throw outOfStep(gone.size() == 1 && keyed ? identity.of(rows.row(gone.get(0).oldRow)) : List.of());
        }
    }

    void edit(PendingChanges changes, RowBatch rows) throws SQLException {
        List<PendingChanges.Edit> edits = changes.edits();
        Cells identity = cells(identity());
        for (int done = 0; done < edits.size(); ) {
            Set<Integer> unsent = edits.get(done).unsent();
            Cells sent = cells(written.stream().filter(not(unsent::contains)).toList());
            // PostgreSQL takes no value for an identity column in an update, not even the one that it has.
            boolean sameKey = keepsKey(edits.get(done), changes, rows);
            List<Integer> others =
                    sent.places.stream().filter(not(key::contains)).toList();
            Cells set = sameKey && !others.isEmpty() ? cells(others) : sent;
            PreparedStatement update = statements.of("UPDATE " + alone + " SET " + set.each("# = ?", ", ") + " WHERE "
                    + identity.each("# = ?", " AND "));
            do {
                PendingChanges.Edit edit = edits.get(done++);
                identity.bind(update, set.bind(update, 1, rows.row(edit.newRow())), rows.row(edit.oldRow()));
                update.addBatch();
            } while (done < edits.size()
                    && edits.get(done).unsent().equals(unsent)
                    && keepsKey(edits.get(done), changes, rows) == sameKey);
            if (IntStream.of(update.executeBatch()).anyMatch(count -> count == 0 || count > 1) && !lenient) {
                throw outOfStep(List.of());
            }
        }
    }

    private static boolean keepsKey(PendingChanges.Edit edit, PendingChanges changes, RowBatch rows) {
        return changes.keyOf(rows.row(edit.oldRow())).equals(changes.keyOf(rows.row(edit.newRow())));
    }

    /** Starts to insert rows, each of which the target takes or the context hears of. */
    BatchWriter inserts(WriteContext context) throws SQLException {
        if (loaders == null) {
            loaders = split.loaders(session);
        }
        BatchTransactions.Saved savepoints = new BatchTransactions.Saved(session);
        savepoints.begin();
        return new BatchWriter(loaders, savepoints, context);
    }

    Row checked(Row row) {
        return split.checked(row);
    }

    private JobException outOfStep(List<@Nullable Object> keyValues) {
        return destination.error(
                destination.table() + " does not have the row"
                        + (keyValues.isEmpty() ? "s" : " with the key " + keyValues)
                        + " that the source has changed, so something else has changed it. The mirror stops before that transaction; copy the table afresh with --recopy");
    }

    JobException cannotWrite(SQLException cause) {
        return destination.cannotWrite(
                requireNonNullElse(cause.getNextException(), cause),
                "the stream stops before that transaction; remove the cause and run the job again, or copy the table afresh with --recopy");
    }

    /** Frees what only inserts need. */
    void rest() throws SQLException {
        if (loaders != null) {
            loaders.inserts().close();
            loaders = null;
        }
    }
}
