package io.dataxosgi.kit.jdbc.guarantee;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Runs the steps of a migration that are not done yet, stage by stage, and side by side where they allow. */
record StepRunner(Ledger ledger, StepLog log, SchemaDdl ddl, int sessions) {
    private static final int MOST_SHOWN = 10;
    private static final int MOST_SESSIONS = 32;

    /** The mark of the first session, in place of a task's number. */
    private static final int FIRST_MARK = -1000;

    /** Ends what a killed run may still have under way, and learns what it has done. */
    void takeOver(Session session) throws SQLException {
        for (int worker = 0; worker < MOST_SESSIONS; worker++) {
            ledger.evict(session, FIRST_MARK - worker);
        }
        log.read(session);
    }

    void run(List<Definition> steps) {
        for (Stage stage : Stage.values()) {
            StepQueue queue = new StepQueue(steps.stream()
                    .filter(step -> step.stage() == stage && !log.isDone(step.id()))
                    .toList());
            int workers = Math.min(queue.size(), stage.isParallel() ? Math.min(sessions, MOST_SESSIONS) : 1);
            IntStream.range(0, workers)
                    .mapToObj(worker -> CompletableFuture.runAsync(
                            () -> work(queue, FIRST_MARK - worker),
                            task -> new Thread(task, Thread.currentThread().getName() + "-ddl-" + worker).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            queue.rethrow();
        }
    }

    private void work(StepQueue queue, int mark) {
        try (Session session = ledger.database().open(Session.Purpose.CHANGE)) {
            session.connection().beginTransactions();
            for (Optional<Definition> step = queue.take(); step.isPresent(); step = queue.take()) {
                try {
                    run(session, step.get(), mark);
                } finally {
                    queue.done(step.get());
                }
            }
        } catch (SQLException e) {
            queue.fail(ledger.database()
                    .failure("cannot change " + ledger.database().location(), e, "run the job again"));
        } catch (RuntimeException | Error e) {
            queue.fail(e);
        }
    }

    private void run(Session session, Definition step, int mark) {
        try {
            boolean unchecked = step.is(Definition.FOREIGN_KEY) && !ddl.checksNewForeignKeys();
            if (unchecked) {
                refuseViolations(session, step);
            }
            ledger.enlist(session, mark);
            log.run(
                    session,
                    step.id(),
                    same -> {
                        for (String sql : step.statements()) {
                            session.context().logger().log(Level.DEBUG, sql);
                            session.execute(sql);
                        }
                    },
                    ddl::isDuplicate);
        } catch (SQLException e) {
            throw explain(session, step, e);
        }
    }

    private JobException explain(Session session, Definition step, SQLException error) {
        if (session.classify(error).isInData()) {
            try {
                refuseViolations(session, step);
            } catch (SQLException e) {
                error.addSuppressed(e);
            }
        }
        return ledger.database()
                .failure(
                        "cannot create " + step.id(),
                        error,
                        "remove the cause and run the same command again, which goes on from here");
    }

    private void refuseViolations(Session session, Definition step) throws SQLException {
        List<String> rows = step.violations().isEmpty()
                ? List.of()
                : session.query(session.syntax().firstRows(step.violations(), MOST_SHOWN + 1), StepRunner::describe);
        if (!rows.isEmpty()) {
            throw new JobException(
                    "cannot create " + step.id()
                            + (step.is(Definition.FOREIGN_KEY)
                                    ? ", as these rows have no parent:"
                                    : ", as several rows have each of these:")
                            + rows.stream()
                                    .limit(MOST_SHOWN)
                                    .map(row -> "\n  " + row)
                                    .collect(joining())
                            + (rows.size() > MOST_SHOWN
                                    ? "\n  and more, which this query lists: " + step.violations()
                                    : "")
                            + "\nMend them in the target and run the same command again, which goes on from here; or mend them in the source and add --restart");
        }
    }

    private static String describe(ResultSet row) throws SQLException {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            cells.add(row.getMetaData().getColumnLabel(column) + " = "
                    + Capacity.quoted(String.valueOf(row.getString(column))));
        }
        return String.join(", ", cells);
    }
}
