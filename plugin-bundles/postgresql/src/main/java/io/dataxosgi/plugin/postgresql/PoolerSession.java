package io.dataxosgi.plugin.postgresql;

import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/**
 * The session of a connection through a pooler, which may give each transaction another server process and share that
 * with other clients. The settings are kept here. Every statement runs in a transaction that starts by making them its
 * own. {@link PoolerProxy} calls this around all that it sends.
 */
final class PoolerSession {
    static final String FULL = "53300";

    /** Cannot run in a transaction block, and commits in a procedure. */
    private static final Set<String> NEEDS_NO_TRANSACTION = Set.of("25001", "2D000");

    private static final Pattern BEGINS = Pattern.compile("(?is)(begin|start)\\b.*");
    private static final Pattern CONTROLS = Pattern.compile("(?is)(begin|start|commit|end|rollback|abort)\\b.*");
    private static final Pattern TEMPORARY =
            Pattern.compile("(?is)(create\\s+((global|local)\\s+)?|select\\b.*\\binto\\s+)temp(orary)?\\s.*");
    private static final String WAY_OUT =
            "connect to the server itself, or to a pool in session mode with" + " \"transactionPooling\": false";

    /** Something that is sent to the server. */
    @FunctionalInterface
    interface Call {
        @Nullable
        Object run() throws SQLException;
    }

    private final BaseConnection connection;
    private final boolean keepsItsServer;
    private final int waitMillis;
    private int socketMillis;
    private final Set<String> settings = new LinkedHashSet<>();
    private boolean hasJobSettings;

    /** Whether the present transaction has the settings. The driver may start one for a query of its own. */
    private boolean ready;

    /** Whether nothing has run in the present transaction but the settings. */
    private boolean unused;

    /**
     * Takes over a connection that has just logged in.
     *
     * @param keepsItsServer for a task that writes. If it gave up its server process at a commit, readers could take
     *     them all, and then wait for their writers.
     * @param waitMillis how long the pooler may take to find a server process
     */
    PoolerSession(Connection connection, boolean keepsItsServer, int waitMillis) throws SQLException {
        this.connection = connection.unwrap(BaseConnection.class);
        this.keepsItsServer = keepsItsServer;
        this.waitMillis = waitMillis;
        socketMillis = connection.getNetworkTimeout();
        // A named statement would be unknown to the next server process, or clash with another client's.
        this.connection.setPrepareThreshold(0);
    }

    /** Empty for a direct connection. */
    static Optional<PoolerSession> of(Connection connection) throws SQLException {
        return connection.isWrapperFor(PoolerSession.class)
                ? Optional.of(connection.unwrap(PoolerSession.class))
                : Optional.empty();
    }

    /** Tells a pool that has no server process free from a connection that is lost. */
    static SQLException asFull(SQLException error) {
        return error.getCause() instanceof SocketTimeoutException
                ? new SQLException("the server or its pooler kept a transaction waiting to start", FULL)
                : error;
    }

    /** Adds settings of the connector's own, which a statement such as VACUUM can do without. */
    void pin(String sql) throws SQLException {
        for (String statement : LocalSettings.statements(sql)) {
            remember(LocalSettings.of(statement).orElse(statement));
        }
    }

    /** Refuses an entry of {@code session} whose effect could be neither repeated nor kept from other clients. */
    void checkSetUp(String sql) throws SQLException {
        for (String statement : LocalSettings.statements(sql)) {
            if (LocalSettings.of(statement).isEmpty()) {
                throw new SQLException("through a pooler, only SET, RESET and set_config of constants can be repeated"
                        + " in each transaction; " + WAY_OUT);
            }
        }
    }

    /** Refuses scripts that need the same server process for longer than a transaction. */
    void checkScripts(List<String> scripts) throws SQLException {
        boolean hasSettings = hasJobSettings;
        boolean standsAlone = false;
        for (String sql : scripts) {
            for (String statement : LocalSettings.statements(sql)) {
                if (TEMPORARY.matcher(statement).matches() && !sql.matches("(?is).*\\bdrop\\b.*")) {
                    throw new SQLException(
                            "through a pooler, a script's temporary table would be left to other clients;"
                                    + " create, use and drop it in one entry, or " + WAY_OUT);
                }
                hasSettings |= LocalSettings.of(statement).isPresent();
                standsAlone |= PostgresqlGuarantees.standsAlone(
                        statement.replaceAll("\\s+", " ").toLowerCase(Locale.ROOT));
            }
        }
        if (hasSettings && standsAlone) {
            throw new SQLException("through a pooler, the job's settings cannot reach a statement that runs outside a"
                    + " transaction, such as VACUUM; remove one of the two, or " + WAY_OUT);
        }
    }

    /** Runs SQL that may change settings, or begin and end transactions. */
    boolean execute(Statement statement, String sql) throws SQLException {
        List<String> parts = LocalSettings.statements(sql);
        if (parts.stream().anyMatch(CONTROLS.asMatchPredicate()) && parts.size() > 1) {
            for (String part : parts) {
                execute(statement, part);
            }
            return false;
        }
        if (parts.stream().anyMatch(BEGINS.asMatchPredicate())) {
            enter();
            return statement.execute(sql);
        }
        List<String> changed = new ArrayList<>();
        List<String> rewritten = new ArrayList<>();
        for (String part : parts) {
            Optional<String> local = LocalSettings.of(part);
            local.ifPresent(changed::add);
            rewritten.add(local.orElse(part));
        }
        Object hasResult = call(() -> statement.execute(changed.isEmpty() ? sql : String.join("\n;", rewritten)));
        changed.forEach(this::remember);
        hasJobSettings |= !changed.isEmpty();
        return Boolean.TRUE.equals(hasResult);
    }

    /** Runs a call in the present transaction, or with auto-commit in one of its own. */
    @Nullable
    Object call(Call call) throws SQLException {
        if (!enter()) {
            return call.run();
        }
        Object result;
        try {
            result = call.run();
        } catch (SQLException e) {
            undo(e);
            if (hasJobSettings || !NEEDS_NO_TRANSACTION.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            return callWithoutTransaction(call);
        }
        leave();
        return result;
    }

    /** Sees to a transaction that has the settings. Returns whether the caller has to {@link #leave} it. */
    boolean enter() throws SQLException {
        boolean idle = isIdle();
        boolean own = idle && connection.getAutoCommit();
        if (idle || (!ready && connection.getTransactionState() == TransactionState.OPEN)) {
            watch();
            try {
                send((own ? "BEGIN;" : "") + String.join("\n;", settings));
            } catch (SQLException e) {
                if (own) {
                    undo(e);
                }
                throw asFull(e);
            }
            ready = true;
        }
        unused = false;
        return own;
    }

    void leave() throws SQLException {
        ready = false;
        send("COMMIT");
    }

    /** Ends a transaction that {@link #enter} began, after a failure in it. */
    void undo(SQLException failure) {
        ready = false;
        try {
            send("ROLLBACK");
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    /** Commits or rolls back. The pooler sees no end of a transaction if the next begins in the same request. */
    void end(boolean commit) throws SQLException {
        TransactionState state = connection.getTransactionState();
        ready = false;
        if (keepsItsServer && (commit ? state == TransactionState.OPEN : state != TransactionState.IDLE)) {
            send((commit ? "COMMIT" : "ROLLBACK") + "; BEGIN;" + String.join("\n;", settings));
            ready = true;
            unused = true;
        } else if (commit) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    /** Takes the place of the URL's limit on any wait for the server. */
    void limit(int millis) {
        socketMillis = millis;
    }

    /** Called when the driver may have ended a transaction. */
    void watch() throws SQLException {
        ready &= !isIdle();
        if (!connection.isClosed()) {
            connection.setNetworkTimeout(Runnable::run, isIdle() && waitMillis > 0 ? waitMillis : socketMillis);
        }
    }

    /** A pooler drops the server process of a client that leaves in a transaction. */
    void close() throws SQLException {
        try (Connection closing = connection) {
            if (unused && !closing.isClosed() && !isIdle()) {
                send("ROLLBACK");
            }
        }
    }

    /** Poolers keep the zone for each client, as drivers send one at login. */
    private @Nullable Object callWithoutTransaction(Call call) throws SQLException {
        for (String setting : settings) {
            if (setting.startsWith("SET LOCAL TIME ZONE")) {
                send(setting.replaceFirst("LOCAL ", ""));
            }
        }
        return call.run();
    }

    private void remember(String setting) {
        settings.remove(setting);
        settings.add(setting);
    }

    private boolean isIdle() {
        return connection.getTransactionState() == TransactionState.IDLE;
    }

    private void send(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } finally {
            watch();
        }
    }
}
