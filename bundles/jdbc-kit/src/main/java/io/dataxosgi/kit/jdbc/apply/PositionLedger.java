package io.dataxosgi.kit.jdbc.apply;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.TakenOverException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stream's row in the table {@code datax_mirror}. It changes in the transaction that holds the rows it covers. */
final class PositionLedger {
    private static final int FORMAT = 1;

    private final Database database;
    private final ChangeContext context;
    private final Session session;
    private final String table;
    /** Tells this sink from every earlier one, which can then commit no more. */
    private final String owner;

    private @Nullable Progress stored;

    PositionLedger(Database database, ChangeContext context, Session session) {
        this.database = database;
        this.context = context;
        this.session = session;
        this.table = database.beside("datax_mirror");
        this.owner = context.runId() + "/" + context.attempt();
    }

    private boolean exists() {
        return database.dialect().catalog().exists(session, table);
    }

    /** Takes the row from whoever had it, unless this is a check. */
    Optional<Progress> claim() throws SQLException {
        if (!exists()) {
            return Optional.empty();
        }
        if (!context.isDryRun()) {
            database.guarantees().evict(session, mark());
            session.update(
                    "UPDATE " + table + " SET owner = ? WHERE job_id = ? AND format <= " + FORMAT,
                    owner,
                    context.jobId());
        }
        stored = session
                .query(
                        "SELECT format, log_point, log_tables FROM " + table + " WHERE job_id = ?",
                        this::progressOf,
                        context.jobId())
                .stream()
                .findFirst()
                .orElse(null);
        return Optional.ofNullable(stored);
    }

    private Progress progressOf(ResultSet row) throws SQLException {
        if (row.getInt(1) > FORMAT) {
            throw new JobException(
                    table + " has format " + row.getInt(1) + " for this job, and this writer reads up to format "
                            + FORMAT + "; deploy the version that wrote it");
        }
        return new Progress(row.getString(2), row.getString(3));
    }

    /** Fails unless the user could keep the table. */
    void probe() throws SQLException {
        if (!exists()) {
            database.dialect().catalog().probe(session, definition());
        }
    }

    private String definition() {
        GuaranteeSupport.OwnTypes types = database.guarantees().ownTypes();
        return "CREATE TABLE IF NOT EXISTS " + table + " (job_id " + types.text(16)
                + " NOT NULL PRIMARY KEY, format INTEGER NOT NULL, owner " + types.text(80) + " NOT NULL, log_point "
                + types.longText() + " NOT NULL, log_tables " + types.longText() + " NOT NULL)"
                + database.guarantees().tableOptions();
    }

    /** Called at the start of each transaction, so that a later sink can end it. */
    void enlist() throws SQLException {
        database.guarantees().enlist(session, mark());
    }

    /** Changes the row within the session's transaction, if it has one. */
    void store(Progress progress) throws SQLException {
        if (stored == null) {
            if (!exists()) {
                session.execute(definition());
            }
            session.update(
                    "INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?)",
                    context.jobId(),
                    FORMAT,
                    owner,
                    progress.point(),
                    progress.tables());
        } else {
            String own = " WHERE job_id = ? AND owner = ?";
            int rows = progress.tables().equals(stored.tables())
                    ? session.update(
                            "UPDATE " + table + " SET log_point = ?" + own, progress.point(), context.jobId(), owner)
                    : session.update(
                            "UPDATE " + table + " SET log_point = ?, log_tables = ?" + own,
                            progress.point(),
                            progress.tables(),
                            context.jobId(),
                            owner);
            if (rows != 1) {
                throw new TakenOverException(table + " of " + database.location());
            }
        }
        stored = progress;
    }

    void touch() throws SQLException {
        session.hasRows(table);
    }

    /** The table goes with its last row. */
    void drop() throws SQLException {
        if (exists()) {
            session.update("DELETE FROM " + table + " WHERE job_id = ?", context.jobId());
            if (!session.hasRows(table)) {
                session.execute("DROP TABLE " + table);
            }
        }
    }

    private long mark() {
        return Long.parseUnsignedLong(context.jobId(), 16) & Long.MAX_VALUE;
    }
}
