package io.dataxosgi.kit.jdbc.verify;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.catalog.DeleteGuard;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.CellEncoder;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowValues;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Repairs;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts, updates and deletes rows of one database's tables, all in one transaction. */
final class TableRepair {
    private static final int BATCH = 500;
    private static final int MOST_WAITING = 200_000;

    private final Session session;
    private final Dialect dialect;
    private final boolean pausesTriggers;
    private final BatchTransactions.Saved savepoints;
    private final List<PreparedStatement> prepared = new ArrayList<>();

    /** The changes that a constraint has refused, which others may yet make room for. */
    private List<Edit> waiting = new ArrayList<>();

    private String refusal = "";

    /** One table's statement for one kind of change, with the columns that it binds. */
    private record Form(
            String what, PreparedStatement statement, List<Integer> columns, List<Binder> binders, List<Integer> key) {}

    private record Edit(Form form, List<@Nullable Object> values) {}

    /** A table with the columns of the job, and the places of its key among them. */
    record Table(Destination destination, String label, InsertTarget target, List<Integer> key) {
        boolean differs(Repairs repairs) {
            return Stream.of(Repairs.Change.values()).anyMatch(change -> repairs.count(label, change) > 0);
        }
    }

    /** Takes whether the tables' triggers are the source's own, and so have done their work on its rows. */
    TableRepair(Session session, Dialect dialect, boolean pausesTriggers) {
        this.pausesTriggers = pausesTriggers;
        this.session = session;
        this.dialect = dialect;
        this.savepoints = new BatchTransactions.Saved(session);
    }

    /** Takes the tables with parents before their children. Deletions come last, so that none cascades to a row that only moves. */
    void apply(List<Table> tables, Repairs repairs) throws SQLException, IOException {
        refuseHarm(tables, repairs);
        session.connection().beginTransactions();

        List<String> resumptions = new ArrayList<>();

        for (Table table : tables) {
            if (pausesTriggers && table.differs(repairs)) {
                resumptions.addAll(dialect.rules().pauseTriggers(session, table.destination.table()));
            }
        }

        savepoints.begin();
        for (Table table : tables) {
            apply(table, Repairs.Change.INSERT, repairs);
            apply(table, Repairs.Change.UPDATE, repairs);
        }
        for (int index = tables.size() - 1; index >= 0; index--) {
            apply(tables.get(index), Repairs.Change.DELETE, repairs);
        }
        while (!waiting.isEmpty()) {
            List<Edit> again = waiting;
            waiting = new ArrayList<>();
            // A chain of rows that was met from its wrong end is now met from the right one.
            Collections.reverse(again);
            for (Edit edit : again) {
                run(List.of(edit));
            }
            if (waiting.size() == again.size()) {
                throw new JobException("nothing was repaired, as the target refuses " + waiting.size()
                        + " of the changes, such as " + refusal + "; remove the cause, and repeat the command");
            }
        }
        for (String sql : resumptions) {
            session.execute(sql);
        }

        session.connection().commit();
        for (PreparedStatement statement : prepared) {
            statement.close();
        }
        session.connection().endTransactions();
        for (Table table : tables) {
            for (TableRules.Sequence sequence : table.destination.sequences(session, table.target)) {
                sequence.advance(session);
            }
        }
    }

    private void refuseHarm(List<Table> tables, Repairs repairs) throws SQLException {
        Set<String> own = tables.stream()
                .flatMap(table -> table.destination.name().stream())
                .collect(toSet());
        DeleteGuard guard = new DeleteGuard(session, dialect.catalog(), dialect.rules(), own);
        for (Table table : tables) {
            if (!table.differs(repairs)) {
                continue;
            }
            if (!table.destination.rollsBack(session)) {
                throw table.destination.error(
                        "a rollback may not restore " + table.label + ", so it is not repaired; copy it afresh");
            }
            Optional<ForeignKey> outside = repairs.count(table.label, Repairs.Change.DELETE) == 0
                    ? Optional.empty()
                    : guard.inUse(
                            table.destination.table(), key -> key.changesChildren() && !own.contains(key.child()));
            if (outside.isPresent()) {
                throw table.destination.error("nothing was repaired, as " + DeleteGuard.describe(outside.get())
                        + "; repair both tables together");
            }
        }
    }

    private void apply(Table table, Repairs.Change change, Repairs repairs) throws SQLException, IOException {
        if (repairs.count(table.label, change) == 0) {
            return;
        }
        InsertTarget target = table.target;
        List<ColumnMapping> mappings = dialect.types().forWriting(session, target.table(), target.columns());
        RowValues values = new RowValues(new RowEncoder(
                IntStream.range(0, mappings.size())
                        .mapToObj(index -> new CellEncoder(
                                target.names().get(index),
                                mappings.get(index),
                                ColumnFacts.NONE,
                                false,
                                session.context()))
                        .toList(),
                List.of(),
                (row, out) -> {}));
        Form form =
                form(table, change, mappings.stream().map(ColumnMapping::binder).toList());
        List<Edit> edits = new ArrayList<>();
        repairs.drain(table.label, change, batch -> {
            for (Row row : batch) {
                edits.add(new Edit(form, new ArrayList<>(values.of(row))));
                if (edits.size() == BATCH) {
                    flush(edits, table);
                }
            }
        });
        flush(edits, table);
    }

    private void flush(List<Edit> edits, Table table) {
        try {
            run(edits);
            edits.clear();
        } catch (SQLException e) {
            throw table.destination.cannotWrite(e, "nothing was repaired");
        }
    }

    private Form form(Table table, Repairs.Change change, List<Binder> binders) throws SQLException {
        InsertTarget target = table.target;
        InsertTarget written = target.without(dialect.rules().generatedColumns(session, target.table()));
        List<Integer> all =
                written.written(IntStream.range(0, binders.size()).boxed().toList());
        List<Integer> rest = all.stream().filter(not(table.key::contains)).toList();
        BiFunction<List<Integer>, String, String> assignments = (columns, between) -> columns.stream()
                .map(column -> target.names().get(column) + " = ?")
                .collect(joining(between));
        String where = " WHERE " + assignments.apply(table.key, " AND ");
        String sql = switch (change) {
            case INSERT ->
                dialect.writing()
                        .insert(
                                session,
                                new InsertTarget(
                                        target.table(),
                                        written.columns(),
                                        written.names(),
                                        WriteMode.parse("insert").orElseThrow()),
                                "?");
            case UPDATE -> "UPDATE " + target.table() + " SET " + assignments.apply(rest, ", ") + where;
            case DELETE -> "DELETE FROM " + target.table() + where;
        };
        List<Integer> bound = switch (change) {
            case INSERT -> all;
            case UPDATE -> Stream.concat(rest.stream(), table.key.stream()).toList();
            case DELETE -> table.key;
        };
        prepared.add(session.jdbc().prepareStatement(sql));
        return new Form(
                "to " + change.name().toLowerCase(Locale.ROOT) + " a row of " + table.label,
                prepared.get(prepared.size() - 1),
                bound,
                binders,
                table.key);
    }

    /** Takes changes of one form. */
    private void run(List<Edit> edits) throws SQLException {
        if (edits.isEmpty()) {
            return;
        }
        Form form = edits.get(0).form;
        try {
            form.statement.clearBatch();
            for (Edit edit : edits) {
                for (int place = 0; place < form.columns.size(); place++) {
                    form.binders
                            .get(form.columns.get(place))
                            .bind(form.statement, place + 1, edit.values.get(form.columns.get(place)));
                }
                form.statement.addBatch();
            }
            if (IntStream.of(form.statement.executeBatch()).anyMatch(rows -> rows > 1)) {
                throw new JobException("nothing was repaired, as the key by which " + form.what
                        + " fits several rows; copy that table afresh");
            }
            savepoints.keep(0);
        } catch (SQLException e) {
            SQLException cause = requireNonNullElse(e.getNextException(), e);
            if (!session.classify(cause).isInData() || waiting.size() == MOST_WAITING) {
                throw cause;
            }
            savepoints.undo();
            postpone(edits, cause);
        }
    }

    private void postpone(List<Edit> edits, SQLException cause) throws SQLException {
        if (edits.size() > 1) {
            run(edits.subList(0, edits.size() / 2));
            run(edits.subList(edits.size() / 2, edits.size()));
            return;
        }
        Edit edit = edits.get(0);
        waiting.add(edit);
        refusal = edit.form.what + " with the key "
                + edit.form.key.stream()
                        .map(column -> String.valueOf(edit.values.get(column)))
                        .toList() + ": " + Fault.oneLine(cause);
    }
}
