package io.dataxosgi.kit.jdbc.guarantee;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The steps that a migration has begun or done, as rows of its ledger. Several sessions may add to it at once. */
final class StepLog {
    static final String DONE = "done";
    private static final String BEGUN = "begun";

    /** In the place of a job's id, so that the rows outlast those of the tasks. */
    private static final String STEPS = "steps";

    private final Ledger ledger;
    private final Map<String, String> states = new ConcurrentHashMap<>();
    private final Set<String> abandoned = new HashSet<>();
    private final AtomicInteger last = new AtomicInteger();

    StepLog(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Returns whether there is a ledger. */
    boolean read(Session session) throws SQLException {
        states.clear();
        if (!ledger.exists(session)) {
            return false;
        }
        String query = "SELECT task_id, load_id, attempt, "
                + ledger.database().guarantees().checkpointColumn() + " FROM " + ledger.table() + " WHERE job_id = '"
                + STEPS + "'";
        for (List<@Nullable String> row : session.connection().rows(query, 4)) {
            last.accumulateAndGet(Integer.parseInt(requireNonNull(row.get(0))), Math::max);
            if (ledger.context().loadId().equals(row.get(1))) {
                states.put(requireNonNull(row.get(3)), requireNonNull(row.get(2)));
            } else {
                abandoned.add(row.get(3));
            }
        }
        return true;
    }

    /** What this load has noted for a step. */
    Optional<String> stateOf(String id) {
        return Optional.ofNullable(states.get(id));
    }

    /** The steps of earlier loads. */
    Set<String> abandoned() {
        return abandoned;
    }

    void forgetAbandoned(Session session) throws SQLException {
        session.update(
                "DELETE FROM " + ledger.table() + " WHERE job_id = ? AND load_id <> ?",
                STEPS,
                ledger.context().loadId());
    }

    /** Adds a row within the session's transaction, and gives its number. */
    int add(Session session, String id, String state) throws SQLException {
        int number = last.incrementAndGet();
        session.update(
                "INSERT INTO " + ledger.table() + " (job_id, task_id, format, load_id, guarantee, attempt, "
                        + ledger.database().guarantees().checkpointColumn()
                        + ") VALUES (?, ?, 1, ?, 'resumable', ?, ?)",
                STEPS,
                number,
                ledger.context().loadId(),
                state,
                id);
        return number;
    }

    /**
     * Does a step in one transaction with its row. Where DDL commits by itself, it commits the row as begun.
     *
     * @param duplicate tells the error of a step that a killed run has done after all
     */
    void run(Session session, String id, Session.Work step, Predicate<SQLException> duplicate) throws SQLException {
        int number = add(session, id, BEGUN);
        String own = " WHERE job_id = '" + STEPS + "' AND task_id = " + number;
        try {
            step.run(session);
        } catch (SQLException e) {
            if (!(stateOf(id).isPresent() && duplicate.test(e))) {
                if (session.classify(e) != Fault.CONNECTION) {
                    session.connection().rollback();
                    session.execute("DELETE FROM " + ledger.table() + own);
                    session.connection().commit();
                }
                throw e;
            }
        }
        session.execute("UPDATE " + ledger.table() + " SET attempt = '" + DONE + "'" + own);
        session.connection().commit();
        states.put(id, DONE);
    }

    boolean isDone(String id) {
        return DONE.equals(states.get(id));
    }
}
