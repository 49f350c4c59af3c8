package io.dataxosgi.kit.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeBatch;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowBuffer;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers changes, and has the target make what they come to in a few statements for each table. */
final class ChangeApplier {
    private static final long MOST_BYTES =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 64);
    /** Each keeps buffers. */
    private static final int MOST_LOADING = 32;

    private record Table(String name, TargetTable target, PendingChanges pending) {}

    private final Survey.Flow flow;
    private final Map<String, SourceTable> sources = new HashMap<>();
    private final TargetSchema schema;
    private final Session session;
    private final WriteContext context;
    private final Statements statements;
    private final Cascades cascades;
    private final RowBuffer rows;
    private final Map<String, Table> tables = new HashMap<>();
    private final Set<Table> pending = new LinkedHashSet<>();
    private final Set<Table> loading = new LinkedHashSet<>();
    /** By table, what undoes the pause of its triggers. */
    private final Map<String, List<String>> paused = new HashMap<>();

    ChangeApplier(Survey survey, TargetSchema schema, Session session, WriteContext context) {
        survey.tables().forEach(table -> sources.put(table.schema().table(), table));
        this.flow = survey.flow();
        this.schema = schema;
        this.session = session;
        this.context = context;
        this.statements = new Statements(session);
        this.cascades = new Cascades(sources, statements, this::settled);
        this.rows = context.newBuffer();
    }

    /** Looks a table up, so that a mismatch shows before its first change. */
    void check(String name) throws SQLException {
        tableOf(name);
    }

    private Table tableOf(String name) throws SQLException {
        Table table = tables.get(name);
        if (table == null) {
            TargetTable target = new TargetTable(
                    requireNonNull(sources.get(name)),
                    schema.destinationOf(name),
                    schema.checker(),
                    session,
                    statements,
                    flow);
            table = new Table(name, target, new PendingChanges(target.identity(), flow == Survey.Flow.UPSERTS));
            tables.put(name, table);
        }
        return table;
    }

    private Table touched(String name) throws SQLException {
        Table table = tableOf(name);
        if (flow == Survey.Flow.CHANGES && !paused.containsKey(name)) {
            paused.put(name, schema.support().pause(session, table.target.name()));
        }
        pending.add(table);
        return table;
    }

    private TargetTable settled(String name) throws SQLException {
        Table table = touched(name);
        apply(List.of(table));
        return table.target;
    }

    void write(ChangeBatch batch) throws SQLException {
        RowBatch given = batch.rows();
        Table table = null;
        for (int at = 0; at < given.size(); at++) {
            Change change = batch.change(at);
            if (table == null || !table.name.equals(change.table())) {
                table = touched(change.table());
            }
            int before = change.operation() == Operation.BEFORE_UPDATE ? at++ : at;
            try {
                take(table, batch.change(at), given, before, at);
            } catch (SQLException e) {
                throw table.target.cannotWrite(e);
            }
        }
        if (rows.memorySize() >= MOST_BYTES) {
            flush();
        }
    }

    private void take(Table table, Change change, RowBatch given, int before, int after) throws SQLException {
        switch (change.operation()) {
            case TRUNCATE -> {
                // Partitions may share its table in the target.
                table.pending.clear();
                apply(List.copyOf(pending));
                table.target.empty();
            }
            case FILL -> settled(table.name).fill(given.row(after), change.unsent());
            case INSERT -> {
                Row row = table.target.checked(given.row(after));
                Object key = flow == Survey.Flow.ROWS ? (Object) rows.size() : ready(table, row, false);
                table.pending.add(key, keep(row));
            }
            default -> change(table, change, given, before, after);
        }
    }

    private void change(Table table, Change change, RowBatch given, int before, int after) throws SQLException {
        boolean update = change.operation() == Operation.UPDATE;
        boolean edit = update && table.target.needs(change.unsent());
        Object oldKey = ready(table, given.row(before), edit);
        Object newKey = before == after ? oldKey : ready(table, given.row(after), edit);
        int newRow = keep(given.row(after));
        int oldRow = oldKey.equals(newKey) ? newRow : keep(given.row(before));
        if (edit) {
            table.pending.edit(oldKey, newKey, new PendingChanges.Edit(oldRow, newRow, change.unsent()));
        } else {
            table.pending.remove(oldKey, oldRow);
            if (update) {
                table.pending.add(newKey, newRow);
            }
        }
        if (change.cascades() && cascades.hasChildren(table.name)) {
            cascades.follow(
                    table.name,
                    cascades.referredTo(table.name, table.target, given.row(before)),
                    update ? cascades.referredTo(table.name, table.target, given.row(after)) : null);
        }
    }

    /** Gives a row's key, once nothing that is pending must come before a change of it. */
    private Object ready(Table table, Row row, boolean edit) throws SQLException {
        Object key = table.pending.keyOf(row);
        if (table.pending.isInTheWayOf(key, edit)) {
            apply(List.of(table));
        }
        return key;
    }

    private int keep(Row row) {
        rows.add(row);
        return rows.size() - 1;
    }

    void flush() throws SQLException {
        apply(List.copyOf(pending));
        pending.clear();
        rows.clear();
    }

    private void apply(List<Table> changed) throws SQLException {
        for (boolean adding : List.of(false, true)) {
            for (Table table : changed) {
                try {
                    if (adding) {
                        table.target.edit(table.pending, rows);
                        insert(table);
                        table.pending.clear();
                    } else {
                        table.target.remove(table.pending, rows);
                    }
                } catch (SQLException e) {
                    throw table.target.cannotWrite(e);
                }
            }
        }
    }

    private void insert(Table table) throws SQLException {
        if (table.pending.outcomes().stream().allMatch(outcome -> outcome.added == 0)) {
            return;
        }
        if (loading.add(table) && loading.size() > MOST_LOADING) {
            Table oldest = loading.iterator().next();
            loading.remove(oldest);
            oldest.target.rest();
        }
        BatchWriter writer = table.target.inserts(context);
        for (PendingChanges.Outcome outcome : table.pending.outcomes()) {
            for (int copy = 0; copy < outcome.added; copy++) {
                writer.add(rows.row(outcome.newRow));
            }
        }
        writer.flush();
        // Each that stays would cost PostgreSQL a lock until the commit.
        session.execute("RELEASE SAVEPOINT datax_batch");
    }

    /** For just before a commit. */
    void resumeTriggers() throws SQLException {
        for (List<String> undoing : paused.values()) {
            for (String sql : undoing) {
                session.execute(sql);
            }
        }
        paused.clear();
    }
}
