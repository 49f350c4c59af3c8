package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.migrate.MigrationPlan;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** A resumable load that makes its tables first, and all else of a database after the rows. */
public final class MigrationJob extends GuaranteedJob {
    private static final String ROWS_BEFORE = "rows in ";

    private final Database database;
    private final StepLog log;
    private final StepRunner runner;
    private final MigrationPlan plan;
    private final ForeignKeyOrder order;

    /** The tables that get rows, and that the target had before. */
    private final List<Destination> existing;

    /** Leaves out the steps that are {@code postponed}, until the cut-over of a mirror. */
    public MigrationJob(
            DestinationChecker checker,
            Callable<AutoCloseable> setUp,
            JobContext context,
            Predicate<Definition> postponed) {
        super(checker, setUp, context);
        database = destinations.first();
        order = new ForeignKeyOrder(checker, context, context.jobId());
        Ledger ledger = Ledger.of(database, context);
        log = new StepLog(ledger);
        try (Session session = database.open(Session.Purpose.CHECK)) {
            database.dialect().writing().checkServer(session, WriterParameters.mode(database.config()), List.of());
            SchemaDdl ddl = database.dialect().schemaDdl().orElseThrow().of(session);
            // The ledger goes last of all, so a load that has lost it has made everything.
            boolean ended = !log.read(session) && context.isResumed();
            plan = new MigrationPlan(
                    database,
                    session,
                    ddl,
                    destinations.route(),
                    id -> ended || log.stateOf(id).isPresent(),
                    log.abandoned());
            plan.postpone(postponed);
            runner = new StepRunner(ledger, log, ddl, Math.min(context.channels(), mostChannels()));
            existing = destinations.all().stream()
                    .filter(table -> !plan.creates(ObjectName.of(TableNames.parts(table.table()))))
                    .toList();
            existing.forEach(table -> checker.check(table, session));
            session.release();
        } catch (SQLException e) {
            throw database.failure(
                    MigrationParameters.MIGRATE, "cannot migrate to " + database.location(), e, "nothing was changed");
        }
    }

    @Override
    public void preCheck() {
        plan.script().forEach(context::note);
    }

    @Override
    List<Split> begin(List<Destination> paired) {
        database.with(Session.Purpose.CHANGE, "cannot make room in " + database.location(), session -> {
            runner.takeOver(session);
            for (Definition object : plan.obsolete()) {
                for (String sql : object.removal()) {
                    session.execute(sql);
                }
            }
            log.forgetAbandoned(session);
            for (Map.Entry<Destination, Long> table : count(session, existing).entrySet()) {
                if (log.stateOf(ROWS_BEFORE + table.getKey().table()).isEmpty()) {
                    log.add(
                            session,
                            ROWS_BEFORE + table.getKey().table(),
                            table.getValue().toString());
                }
            }
        });
        runner.run(plan.steps().stream()
                .filter(step -> step.stage() == Stage.TABLES)
                .toList());
        destinations.forEach(Session.Purpose.CHECK, (table, session) -> checker.describe(table, session));
        return order.splits(paired);
    }

    @Override
    public boolean holdsAtLeast(String table, long rows) throws SQLException {
        return (!existing.isEmpty() && order.isHoldingBack(table))
                || isPastTheRows()
                || super.holdsAtLeast(table, rows);
    }

    /** From then on, the user may remove the rows that break a key. */
    private boolean isPastTheRows() {
        return log.stateOf(Stage.INDEXES.name()).isPresent();
    }

    @Override
    public void settle(List<State> receipts) {
        if (ForeignKeyOrder.hasWaitingRows(receipts)) {
            publishOnce(session -> order.publish(session, receipts));
        }
        advanceSequences(existing);
    }

    @Override
    public Map<String, Long> rowCounts() {
        Map<String, Long> added = new HashMap<>();
        database.with(Session.Purpose.CHECK, "cannot count the rows", session -> {
            log.read(session);
            count(session, destinations.all())
                    .forEach((table, rows) -> added.put(
                            destinations.label(table),
                            rows
                                    - Long.parseLong(log.stateOf(ROWS_BEFORE + table.table())
                                            .orElse("0"))));
            session.release();
        });
        return added;
    }

    private Map<Destination, Long> count(Session session, List<Destination> tables) throws SQLException {
        Map<String, String> own = database.dialect()
                .catalog()
                .ownRows(session, tables.stream().map(Destination::table).toList());
        Map<Destination, Long> counts = new LinkedHashMap<>();
        for (Destination table : tables) {
            counts.put(
                    table,
                    session.number(new Selection("COUNT(*)", table.table(), List.of())
                            .and(own.getOrDefault(table.table(), ""))
                            .sql()));
        }
        return counts;
    }

    @Override
    public void commit(List<State> receipts) {
        database.with(Session.Purpose.CHANGE, "cannot keep the ledger", session -> {
            runner.takeOver(session);
            log.add(session, Stage.INDEXES.name(), StepLog.DONE);
            session.release();
        });
        Map<String, Integer> ranks = new HashMap<>();
        destinations
                .all()
                .forEach(table -> ranks.put(
                        Definition.idOf(Definition.TABLE, ObjectName.of(TableNames.parts(table.table()))),
                        ranks.size()));
        // The tables are in the order of their sizes.
        runner.run(plan.steps().stream()
                .sorted(Comparator.comparing(
                        step -> step.stage().isParallel() ? ranks.getOrDefault(step.owner(), ranks.size()) : 0))
                .toList());
    }

    @Override
    void report() {
        plan.omissions().forEach(context::note);
        int tables = destinations.all().size();
        context.note("Migrated " + tables + (tables == 1 ? " table to " : " tables to ") + database.location());
    }
}
