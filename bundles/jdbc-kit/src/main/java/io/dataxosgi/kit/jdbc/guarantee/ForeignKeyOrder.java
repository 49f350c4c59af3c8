package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.TableGraph;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Sees to it that no row of a load that is not atomic arrives before its parent. The tasks of a table wait for those of
 * the tables that it refers to. No order of tasks helps a table that refers to itself, directly or through others: its
 * rows, and those of its children, wait in staging tables until all tasks are done.
 *
 * @param owner names the staging tables
 */
record ForeignKeyOrder(DestinationChecker checker, JobContext context, String owner) {
    private record Plan(Map<Destination, Integer> stages, List<Destination> waiting) {}

    List<Split> splits(List<Destination> paired) {
        Plan plan = plan();
        Map<Destination, String> staged = stage(plan.waiting());
        List<Split> splits = checker.destinations().splits(paired, table -> staged.getOrDefault(table, ""));
        plan.stages().keySet().removeAll(staged.keySet());
        return IntStream.range(0, splits.size())
                .mapToObj(i -> splits.get(i).inStage(plan.stages().getOrDefault(paired.get(i), 0)))
                .toList();
    }

    /** Whether the rows of an unfinished load for the table of some label are in a staging table. */
    boolean isHoldingBack(String label) {
        if (!context.isResumed()) {
            return false;
        }
        try (Session session = database().open(Session.Purpose.CHECK)) {
            if (!StagingTable.of(database(), owner, 0).exists(session)) {
                return false;
            }
            checker.destinations().in(database()).stream()
                    .filter(table -> table.name().isEmpty())
                    .forEach(table -> table.readKeys(session));
        }
        return plan().waiting().stream().map(checker.destinations()::label).anyMatch(label::equals);
    }

    private Plan plan() {
        Map<Destination, Integer> stages = new HashMap<>();
        Set<Destination> waiting = new LinkedHashSet<>();
        for (Database database : checker.destinations().databases()) {
            for (TableGraph.Group group :
                    TableGraph.parentsFirst(checker.destinations().in(database))) {
                int stage = group.parents().stream()
                        .mapToInt(parent -> stages.getOrDefault(parent, 0) + 1)
                        .max()
                        .orElse(0);
                group.tables().forEach(table -> stages.put(table, stage));
                if (group.circular()
                        || group.parents().stream().anyMatch(waiting::contains)
                        || isCheckedTooLate(group.tables().get(0))) {
                    waiting.addAll(group.tables());
                }
            }
        }
        return new Plan(stages, List.copyOf(waiting));
    }

    /** A checkpoint commits many batches at once, and then no row can be blamed. */
    private boolean isCheckedTooLate(Destination table) {
        return context.guarantee() == Guarantee.RESUMABLE
                && !table.dialect().rules().checksOnDemand()
                && table.keys().stream().anyMatch(ForeignKey::deferred);
    }

    /** Creates the staging tables. Without them the rows go straight in, and one that comes too early is dirty. */
    private Map<Destination, String> stage(List<Destination> tables) {
        Map<Destination, String> staged = new HashMap<>();
        Database database = database();
        if (tables.isEmpty()
                || checker.destinations().databases().size() > 1
                || database.dialect().guarantees().isEmpty()) {
            return staged;
        }
        database.with(Session.Purpose.CHANGE, "cannot create a staging table", session -> {
            try {
                create(session, tables, staged);
            } catch (SQLException e) {
                session.rethrowIfPassing(e);
                context.logger().log(Level.INFO, "Rows cannot wait for their parents: " + Fault.oneLine(e));
                StagingTable.dropAll(session, database, owner);
                staged.clear();
            }
        });
        return staged;
    }

    private void create(Session session, List<Destination> tables, Map<Destination, String> staged)
            throws SQLException {
        List<String> names = tables.stream().map(Destination::table).toList();
        Optional<String> shortage = database().dialect().rules().lockShortage(session, names);
        if (shortage.isPresent()) {
            throw new SQLException(shortage.get());
        }
        for (Destination table : tables) {
            StagingTable staging = StagingTable.of(database(), owner, staged.size());
            InsertTarget target = checker.describe(table, session);
            session.execute(staging.definition(session, target, true));
            staged.put(table, staging.table());
        }
    }

    /** Whether any task has left rows in a staging table. */
    static boolean hasWaitingRows(List<State> receipts) {
        return receipts.stream().anyMatch(WriterSplit::isStaged);
    }

    /** Copies the rows that have waited, within the session's transaction. */
    void publish(Session session, List<State> receipts) throws SQLException {
        Map<String, Publication.Part> parts = new LinkedHashMap<>();
        for (State receipt : receipts.stream().filter(WriterSplit::isStaged).toList()) {
            WriterSplit split = WriterSplit.of(database().dialect(), database().config(), receipt, context);
            if (!parts.containsKey(split.staging())) {
                InsertTarget target =
                        ColumnFacts.tell(split.facts(), split.destination().describe(session, split.columns()));
                parts.put(split.staging(), new Publication.Part(split.destination(), StagingTable.of(split), target));
            }
        }
        Publication.run(session, List.copyOf(parts.values()), context);
    }

    private Database database() {
        return checker.destinations().first();
    }
}
