package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.TableGraph;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.Quarters;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.LateRejections;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Copies staged rows into their destinations, parents first and within the session's transaction, and finds those that
 * they refuse. What fails is undone and repeated in parts, down to single rows.
 */
final class Publication {

    /** One statement cannot update a key twice, though one after the other can. */
    private static final String SAME_KEY_TWICE = "21000";

    /** The rows for one destination. */
    record Part(Destination destination, StagingTable staging, InsertTarget target) {}

    /** Some rows of a staging table: the condition for them, the first's number, and how many they are at most. */
    private record Rows(StagedRowCopier table, String condition, long first, long most) {}

    private final Session session;
    private final TableRules rules;
    private final BatchTransactions.Saved transactions;

    /** For the current tables, if their rows may be written in any order and be checked afterwards. */
    private Optional<TableRules.Suspension> suspension = Optional.empty();

    private Publication(Session session, TableRules rules) {
        this.session = session;
        this.rules = rules;
        this.transactions = new BatchTransactions.Saved(session);
    }

    static void run(Session session, List<Part> parts, JobContext context) throws SQLException {
        try (LateRejections rejections = context.lateRejections()) {
            new Publication(session, parts.get(0).destination().dialect().rules()).run(parts, rejections);
        }
    }

    private void run(List<Part> parts, LateRejections rejections) throws SQLException {

        Map<Destination, Part> byDestination = new LinkedHashMap<>();
        for (Part part : parts) {
            part.destination().readKeys(session);
            byDestination.put(part.destination(), part);
        }
        transactions.begin();
        for (TableGraph.Group group : TableGraph.parentsFirst(List.copyOf(byDestination.keySet()))) {
            List<StagedRowCopier> tables = new ArrayList<>();
            for (Destination destination : group.tables()) {
                Part part = Objects.requireNonNull(byDestination.get(destination));
                tables.add(new StagedRowCopier(session, part, rejections));
            }
            if (!group.circular() && copyUnordered(tables.get(0))) {
                continue;
            }
            for (StagedRowCopier table : tables) {
                table.staging().ensureKey(session);
            }
            transactions.keep(0);
            if (group.circular()) {
                copyCircle(tables);
            } else {
                copyInOrder(tables.get(0));
            }
            for (StagedRowCopier table : tables) {
                table.reportRefused();
            }
        }
    }

    /** The quickest way, for a table that takes every row. Returns false, having kept none, if it does not. */
    private boolean copyUnordered(StagedRowCopier table) throws SQLException {
        try {
            if (!table.copyUnordered()) {
                return false;
            }
            table.check("1 = 1", false);
        } catch (SQLException e) {
            undoOrThrow(e);
            return false;
        }
        transactions.keep(0);
        return true;
    }

    private void undoOrThrow(SQLException failure) throws SQLException {
        if (!classify(failure).isInData() && !SAME_KEY_TWICE.equals(failure.getSQLState())) {
            throw failure;
        }
        transactions.undo();
    }

    private void copyInOrder(StagedRowCopier table) throws SQLException {
        suspension = Optional.empty();
        table.staging().inChunks(session, (from, to) -> copyRange(table, from, to));
    }

    private void copyRange(StagedRowCopier table, long from, long to) throws SQLException {
        SQLException failure = attempt(List.of(new Rows(table, StagingTable.between(from, to), from, to - from)));
        if (failure != null && to - from == 1) {
            refuse(table, from, failure);
        } else if (failure != null) {
            long step = (to - from) / Quarters.COUNT;
            for (long start = from; start < to; start += step) {
                copyRange(table, start, start + step);
            }
        }
    }

    /** All rows go at once. Only if some are refused must they be ordered, so that no part lacks its parents. */
    private void copyCircle(List<StagedRowCopier> tables) throws SQLException {
        suspension = rules.suspension(session);
        List<Rows> all = new ArrayList<>();
        for (StagedRowCopier table : tables) {
            suspension = suspension.isPresent() && table.bearsSuspension() ? suspension : Optional.empty();
            table.staging()
                    .first(session, 0)
                    .ifPresent(first -> all.add(new Rows(table, "1 = 1", first, Long.MAX_VALUE)));
        }
        if (attempt(all) == null) {
            return;
        }
        List<List<RowOrder.StagedRow>> ordered = RowOrder.parentsFirst(session, tables);
        for (List<List<RowOrder.StagedRow>> part : Syntax.inLists(ordered)) {
            copyOrdered(part);
        }
    }

    /** The rows of a circle stay together for as long as that may help. */
    private void copyOrdered(List<List<RowOrder.StagedRow>> circles) throws SQLException {
        Map<StagedRowCopier, List<Long>> numbers = new LinkedHashMap<>();
        circles.forEach(circle -> circle.forEach(row ->
                numbers.computeIfAbsent(row.table(), table -> new ArrayList<>()).add(row.number())));
        List<Rows> rows = new ArrayList<>();
        numbers.forEach((table, own) -> rows.add(new Rows(table, StagingTable.among(own), own.get(0), own.size())));
        SQLException failure = attempt(rows);
        if (failure == null) {
            return;
        }
        List<RowOrder.StagedRow> first = circles.get(0);
        if (circles.size() == 1 && first.size() == 1) {
            refuse(first.get(0).table(), first.get(0).number(), failure);
            return;
        }
        List<List<RowOrder.StagedRow>> parts =
                circles.size() > 1 ? circles : first.stream().map(List::of).toList();
        for (Quarters.Run run : Quarters.of(0, parts.size())) {
            copyOrdered(parts.subList(run.from(), run.to()));
        }
    }

    /** Returns null on success, or a failure that was undone and that smaller parts may get past. */
    private @Nullable SQLException attempt(List<Rows> rows) throws SQLException {
        SQLException failure = attempt(rows, Optional.empty());
        boolean orderMayHelp = failure != null && suspension.isPresent() && classify(failure) == Fault.CONSTRAINT;
        return orderMayHelp && attempt(rows, suspension) == null ? null : failure;
    }

    private @Nullable SQLException attempt(List<Rows> rows, Optional<TableRules.Suspension> unchecked)
            throws SQLException {
        long[] passedOver = new long[rows.size()];
        try {
            if (unchecked.isPresent()) {
                unchecked.get().around(session, same -> copy(rows, passedOver));
            } else {
                copy(rows, passedOver);
            }
            for (Rows some : rows) {
                some.table().check(some.condition(), unchecked.isPresent());
            }
            transactions.keep(0);
        } catch (SQLException e) {
            undoOrThrow(e);
            return e;
        }
        for (int i = 0; i < passedOver.length; i++) {
            rows.get(i).table().filtered(rows.get(i).first(), passedOver[i]);
        }
        return null;
    }

    private void copy(List<Rows> rows, long[] passedOver) throws SQLException {
        List<String> inserts =
                rows.stream().map(some -> some.table().insert(some.condition())).toList();
        Optional<String> joined = rows.size() < 2 ? Optional.empty() : rules.joined(inserts);
        List<Long> taken = joined.isPresent() ? session.query(joined.get(), row -> row.getLong(1)) : List.of();
        for (int i = 0; i < passedOver.length; i++) {
            Rows some = rows.get(i);
            passedOver[i] = joined.isPresent()
                    ? some.table().untaken(some.condition(), taken.get(i))
                    : some.table().copy(some.condition(), some.most());
        }
    }

    private void refuse(StagedRowCopier table, long row, SQLException failure) throws SQLException {
        if (!classify(failure).isInData()) {
            throw failure;
        }
        table.refuse(row, classify(failure), failure);
    }

    private Fault classify(SQLException failure) {
        return failure instanceof StagedRowCopier.Orphan ? Fault.CONSTRAINT : session.classify(failure);
    }
}
