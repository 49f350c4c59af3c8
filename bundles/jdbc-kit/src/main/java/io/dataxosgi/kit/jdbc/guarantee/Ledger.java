package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.UnfinishedLoadException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One load's rows in the table {@code datax_ledger}: one for the load and one for each task. A task's row changes in the
 * transaction that holds the rows it covers, and only for the attempt that claimed it last.
 *
 * @param header the load's own {@code task_id}, which is negative
 */
record Ledger(Database database, String table, int header, LoadContext context) {
    /** The load's states: preSql has run, or the staged rows are published. */
    static final String PREPARED = "prepared";

    static final String PUBLISHED = "published";
    private static final int FORMAT = 1;
    private static final String OWN_ROW = " WHERE job_id = ? AND load_id = ? AND task_id = ?";

    /** Each entry of {@code connection} has a row of its own, as several may name one database. */
    static Ledger of(Database database, LoadContext context) {
        String name = isPrivate(database) ? "datax_migration_" + context.jobId() : "datax_ledger";
        return new Ledger(database, database.beside(name), -1 - database.entryIndex(), context);
    }

    /** A migration leaves no table behind, so it has one that no other job may be using. */
    private static boolean isPrivate(Database database) {
        return database.config().get(MigrationParameters.MIGRATE);
    }

    boolean exists(Session session) {
        return database.dialect().catalog().exists(session, table);
    }

    private String definition() {
        GuaranteeSupport guarantees = database.guarantees();
        GuaranteeSupport.OwnTypes types = guarantees.ownTypes();
        return "CREATE TABLE " + table + " (job_id " + types.text(16)
                + " NOT NULL, task_id INTEGER NOT NULL, format INTEGER NOT NULL, load_id " + types.text(64)
                + " NOT NULL, guarantee " + types.text(16) + " NOT NULL, attempt " + types.text(80)
                + ", " + guarantees.checkpointColumn() + " " + types.longText()
                + ", PRIMARY KEY (job_id, task_id))" + guarantees.tableOptions();
    }

    void create(Session session) {
        unlessThere(session, same -> {
            if (!exists(session)) {
                session.execute(definition());
            }
        });
    }

    /** Fails unless the user could create it. */
    void probeCreation(Session session) {
        Catalog catalog = database.dialect().catalog();
        unlessThere(session, same -> database.guarantees().probeCreation(session, catalog, table, definition()));
    }

    private void unlessThere(Session session, Session.Work creation) {
        try {
            creation.run(session);
        } catch (SQLException e) {
            // Another job may have been quicker.
            if (!exists(session)) {
                String advice = "have an administrator create it, as the manual shows";
                throw database.failure("cannot create " + table + ", which job.setting.guarantee needs", e, advice);
            }
        }
    }

    /** The table may be another user's. */
    void probeRights(Session session) throws SQLException {
        for (String statement : GuaranteeSupport.uses(table)) {
            database.dialect().catalog().probe(session, statement);
        }
    }

    /** Refuses rows of a newer format, and a load of which this machine's journal knows nothing. */
    void checkOthers(Session session, boolean restarted) throws SQLException {
        long format = session.number("SELECT MAX(format) FROM " + table + " WHERE job_id = ?", context.jobId());
        if (format > FORMAT) {
            throw new JobException(
                    table + " has rows of format " + format + " for this job, and this release reads up to" + " format "
                            + FORMAT + "; use the release that wrote them");
        }
        String checkpoint = database.guarantees().checkpointColumn();
        // Oracle compares a long text only with LIKE.
        List<String> others = session.texts(
                "SELECT load_id FROM " + table + " WHERE job_id = ? AND load_id <> ? AND (task_id >= 0"
                        + " AND guarantee = 'resumable' AND " + checkpoint + " IS NOT NULL OR " + checkpoint + " LIKE '"
                        + PUBLISHED
                        + "')",
                context.jobId(),
                context.loadId());
        if (!others.isEmpty() && !restarted) {
            throw new UnfinishedLoadException(
                    table + " shows that run " + others.get(0) + " of this job is unfinished, but its"
                            + " journal is not here; run with the DATAX_STATE that it had, or with --restart to start afresh (the"
                            + " rows that it wrote stay in the target)");
        }
    }

    /** Ends every session that is at work for the job, or was. */
    void evictAll(Session session) throws SQLException {
        database.guarantees().evict(session, mark(header));
        for (String task : session.texts("SELECT task_id FROM " + table + " WHERE job_id = ?", context.jobId())) {
            database.guarantees().evict(session, mark(Integer.parseInt(task)));
        }
    }

    /** Makes room for this load's tasks, and adds its own row unless an earlier run has. */
    void open(Session session) throws SQLException {
        evictAll(session);
        session.update(
                "DELETE FROM " + table + " WHERE job_id = ? AND (load_id <> ? OR task_id >= 0)",
                context.jobId(),
                context.loadId());
        if (!has(session, header)) {
            add(session, List.of(header));
        }
    }

    void add(Session session, List<Integer> tasks) throws SQLException {
        session.connection().beginTransactions();
        enlist(session, header);
        try (PreparedStatement insert = session.jdbc()
                .prepareStatement("INSERT INTO " + table
                        + " (job_id, task_id, format, load_id, guarantee) VALUES (?, ?, ?, ?, ?)")) {
            for (int task : tasks) {
                insert.setString(1, context.jobId());
                insert.setInt(2, task);
                insert.setInt(3, FORMAT);
                insert.setString(4, context.loadId());
                insert.setString(5, context.guarantee().name().toLowerCase(Locale.ROOT));
                insert.addBatch();
            }
            insert.executeBatch();
        }
        session.connection().commit();
        session.jdbc().setAutoCommit(true);
    }

    /**
     * Takes a row from whoever had it, and leaves the session in a transaction. Once this returns, no earlier attempt
     * can commit.
     *
     * @return the row's checkpoint
     */
    Optional<String> claim(Session session, int task, String attempt) throws SQLException {
        database.guarantees().evict(session, mark(task));
        session.connection().beginTransactions();
        enlist(session, task);
        session.update(
                "UPDATE " + table + " SET attempt = ?" + OWN_ROW, attempt, context.jobId(), context.loadId(), task);
        List<String> checkpoint = checkpoint(session, task);
        if (checkpoint.isEmpty()) {
            throw new JobException(table + " no longer has the rows of run " + context.loadId() + ", so it is unknown"
                    + " what the target holds of it; see that for yourself, and run with --restart");
        }
        session.connection().commit();
        enlist(session, task);
        return Optional.ofNullable(checkpoint.get(0));
    }

    /** Ends the sessions that have enlisted for a task. */
    void evict(Session session, int task) throws SQLException {
        database.guarantees().evict(session, mark(task));
    }

    /** Called at the start of each transaction. */
    void enlist(Session session, int task) throws SQLException {
        database.guarantees().enlist(session, mark(task));
    }

    /** Commits the transaction with a new checkpoint, unless another attempt has claimed the row meanwhile. */
    void commit(Session session, int task, String attempt, String checkpoint) throws SQLException {
        String sql = "UPDATE " + table + " SET " + database.guarantees().checkpointColumn() + " = ?" + OWN_ROW
                + " AND attempt = ?";
        commitIfOwn(session, session.update(sql, checkpoint, context.jobId(), context.loadId(), task, attempt));
    }

    /** The same for an attempt that has not claimed the row, unless any has. */
    void commitFirst(Session session, int task, String attempt, String checkpoint) throws SQLException {
        String sql = "UPDATE " + table + " SET attempt = ?, "
                + database.guarantees().checkpointColumn() + " = ?" + OWN_ROW + " AND attempt IS NULL";
        commitIfOwn(session, session.update(sql, attempt, checkpoint, context.jobId(), context.loadId(), task));
    }

    private void commitIfOwn(Session session, int updated) throws SQLException {
        if (updated != 1) {
            throw new TransientException(
                    "another attempt has taken over this work in " + table + "; see that only one machine runs the job",
                    null);
        }
        session.connection().commit();
    }

    boolean has(Session session, int task) throws SQLException {
        return !checkpoint(session, task).isEmpty();
    }

    /** Removes this load's rows. */
    void close(Session session) throws SQLException {
        if (isPrivate(database)) {
            session.execute("DROP TABLE " + table);
            return;
        }
        session.update("DELETE FROM " + table + " WHERE job_id = ? AND load_id = ?", context.jobId(), context.loadId());
    }

    /** Removes the rows of all of the job's loads. */
    void discard(Session session) throws SQLException {
        session.update("DELETE FROM " + table + " WHERE job_id = ?", context.jobId());
    }

    private List<String> checkpoint(Session session, int task) throws SQLException {
        String query = "SELECT " + database.guarantees().checkpointColumn() + " FROM " + table
                + " WHERE job_id = ? AND load_id = ? AND task_id = " + task;
        return session.texts(query, context.jobId(), context.loadId());
    }

    /** A number that no other task of any job is likely to have. */
    private long mark(int task) {
        return (Long.parseUnsignedLong(context.jobId(), 16) + task) & Long.MAX_VALUE;
    }
}
