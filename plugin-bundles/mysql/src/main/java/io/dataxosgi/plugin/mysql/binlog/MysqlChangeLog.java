package io.dataxosgi.plugin.mysql.binlog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.changes.Feed;
import io.dataxosgi.kit.jdbc.changes.FollowedTables;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.ChangeSource;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's binary log, as far as it is of one database. The server keeps nothing for a reader, and purges the log by its age. */
public final class MysqlChangeLog implements ChangeLog {
    private static final int FIRST_OFFSET = 4;
    private static final int LOCK_SECONDS = 3;

    /** Makes the decoder for the text of a type, given by its name. */
    public interface Decoders {
        Decoder of(String type, Session session);
    }

    private final SessionFactory database;
    private final ChangeContext context;
    private final Session session;
    private final Origin origin;
    /** Holds the lock, and answers for the backlog. */
    private @Nullable Session watch;

    public MysqlChangeLog(SessionFactory database, ChangeContext context, Decoders decoders) throws SQLException {
        this.database = database;
        this.context = context;
        this.session = database.open(Session.Purpose.READ);
        try {
            // It asks whether bytes are a character, which a strict mode would take for an error.
            session.execute("SET sql_mode = ''");
            this.origin = new Origin(session, decoders);
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public List<String> problems() throws SQLException {
        Map<String, String> settings = session.pairs(
                "SHOW GLOBAL VARIABLES WHERE Variable_name IN ('log_bin', 'binlog_format', 'binlog_row_image', 'binlog_row_metadata',"
                        + " 'binlog_row_value_options', 'version', 'log_slave_updates', 'log_replica_updates', 'read_only')");
        boolean mariadb = String.valueOf(settings.get("version")).contains("MariaDB");
        if (!settings.containsKey("binlog_row_metadata")) {
            return List.of("its log has no names of columns; a mirror needs MySQL 8 or MariaDB 10.5");
        }
        List<String> problems = new ArrayList<>();
        if (!"ON".equals(settings.get("log_bin"))) {
            problems.add("it keeps no binary log; add log_bin to [mysqld] in its option file, and restart it");
        }
        new TreeMap<>(Map.of(
                        "binlog_format",
                        "ROW",
                        "binlog_row_image",
                        "FULL",
                        "binlog_row_metadata",
                        "FULL",
                        "binlog_row_value_options",
                        ""))
                .forEach((name, wanted) -> {
                    if (!settings.getOrDefault(name, wanted).equals(wanted)) {
                        problems.add(name + " is " + settings.get(name) + "; run SET "
                                + (mariadb ? "GLOBAL " : "PERSIST ") + name + " = '" + wanted + "'"
                                + (mariadb ? ", and add it to the option file" : ""));
                    }
                });
        if ("OFF".equals(settings.getOrDefault("log_replica_updates", settings.get("log_slave_updates")))
                && isReplica()) {
            problems.add(
                    "it is a replica that does not log what it replicates; add log_slave_updates to [mysqld] in its option file, and restart it");
        }
        String user = session.texts(
                        "SELECT CONCAT(QUOTE(SUBSTRING_INDEX(CURRENT_USER(), '@', 1)), '@', QUOTE(SUBSTRING_INDEX(CURRENT_USER(), '@', -1)))")
                .get(0);
        List<String> grants = session.texts("SHOW GRANTS");
        for (String right :
                List.of("REPLICATION SLAVE", mariadb ? "BINLOG MONITOR" : "REPLICATION CLIENT", "LOCK TABLES")) {
            String scope = right.equals("LOCK TABLES") ? session.quote(origin.database()) + ".*" : "*.*";
            String pattern = "(?s)GRANT .*\\b(ALL PRIVILEGES|" + right + ")\\b.* ON "
                    + (scope.equals("*.*") ? "\\*" : "\\S+") + "\\.\\* .*";
            if (grants.stream().noneMatch(grant -> grant.matches(pattern))) {
                problems.add("the user lacks a right; run GRANT " + right + " ON " + scope + " TO " + user);
            }
        }
        return problems.isEmpty() && isFiltered()
                ? List.of(
                        "its log leaves this database out; remove binlog_do_db and binlog_ignore_db from its option file, and restart it")
                : problems;
    }

    /** By its threads, as the statements that would tell need another right. */
    private boolean isReplica() throws SQLException {
        Map<String, String> status = session.pairs("SHOW GLOBAL STATUS LIKE 'Slave_running'");
        return status.containsValue("ON") || (status.isEmpty() && session.number("SELECT @@read_only + 0") == 1);
    }

    private boolean isFiltered() throws SQLException {
        List<@Nullable String> status = status(session);
        List<String> only = Stream.of(requireNonNullElse(status.get(2), "").split(","))
                .filter(not(String::isEmpty))
                .toList();
        return (!only.isEmpty() && only.stream().noneMatch(origin::isOurs))
                || Stream.of(requireNonNullElse(status.get(3), "").split(",")).anyMatch(origin::isOurs);
    }

    /** Each server runs only the words that it knows. */
    private static List<@Nullable String> status(Session session) throws SQLException {
        boolean renamed = session.number("SELECT 0 /*!80200 + 1 */") == 1;
        return session.connection()
                .rows(renamed ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS", 4)
                .get(0);
    }

    static BinlogPoint end(Session session) throws SQLException {
        List<@Nullable String> status = status(session);
        return new BinlogPoint(
                requireNonNull(status.get(0)), Long.parseLong(requireNonNull(status.get(1))), "", Map.of());
    }

    @Override
    public State end() throws SQLException {
        return end(session).state();
    }

    @Override
    public boolean lock() throws SQLException {
        String name = "datax-mirror-" + context.jobId();
        watch = database.open(Session.Purpose.FOLLOW);
        watch.jdbc().setNetworkTimeout(Runnable::run, BinlogStream.SILENCE_MILLIS);
        // A connection of this run that was lost may linger on the server's side.
        String own = "datax-run-" + context.runId();
        long earlier = watch.number("SELECT IS_USED_LOCK(?)", own);
        if (earlier != 0) {
            try {
                watch.execute("KILL " + earlier);
            } catch (SQLException e) {
                watch.rethrowIfPassing(e);
            }
        }
        return watch.number("SELECT GET_LOCK(?, " + LOCK_SECONDS + ") AND GET_LOCK(?, " + LOCK_SECONDS + ")", name, own)
                == 1;
    }

    private static Map<String, Long> files(Session session) throws SQLException {
        Map<String, Long> sizes = new HashMap<>();
        session.pairs("SHOW BINARY LOGS").forEach((file, size) -> sizes.put(file, Long.parseLong(size)));
        return sizes;
    }

    String stampOf(String file) throws SQLException {
        try (BinlogStream stream = new BinlogStream(database, file, FIRST_OFFSET)) {
            while (true) {
                BinlogStream.Event event = stream.next();
                if (event.type() == BinlogStream.FORMAT) {
                    return origin.stampOf(event);
                }
            }
        }
    }

    @Override
    public Optional<String> gapAt(State state) throws SQLException {
        BinlogPoint point = BinlogPoint.of(state);
        Long size = files(session).get(point.file());
        if (size == null) {
            return Optional.of("it has no log " + point.file() + ", which was purged or is another server's");
        }
        return size < point.offset() || !stampOf(point.file()).equals(point.stamp())
                ? Optional.of(
                        "its log " + point.file()
                                + " is not the one that the mirror has read, as after a failover or a restore from a backup, or the mirror has read another database")
                : Optional.empty();
    }

    @Override
    public Map<String, TableFacts> tables() throws SQLException {
        return new MysqlFacts(session, origin).read();
    }

    @Override
    public boolean hasStatements() {
        return true;
    }

    @Override
    public Optional<Map<String, Optional<String>>> explain(TableFacts before, TableFacts now, String statement) {
        return statement.isEmpty() ? Optional.empty() : Alteration.of(statement).explain(before, now);
    }

    @Override
    public Optional<String> lossBy(String statement) {
        return Alteration.lossBy(statement);
    }

    @Override
    public Pinned snapshots(Collection<String> tables, boolean anew) {
        return new LockedSnapshots(database, this, tables);
    }

    @Override
    public Feed follow(State point, FollowedTables tables, ChangeSender out) throws SQLException {
        return new BinlogFeed(database, origin, BinlogPoint.of(point), tables, out, false);
    }

    @Override
    public ChangeSource.Backlog backlog(State state) throws SQLException {
        Map<String, Long> files = files(requireNonNull(watch));
        long behind = 0;
        if (!state.values().isEmpty()) {
            BinlogPoint point = BinlogPoint.of(state);
            long first = BinlogPoint.numberOf(point.file());
            behind = files.entrySet().stream()
                            .filter(file -> BinlogPoint.numberOf(file.getKey()) >= first)
                            .mapToLong(Map.Entry::getValue)
                            .sum()
                    - point.offset();
        }
        long now = watch.number("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000");
        return new ChangeSource.Backlog(
                Math.max(0, behind),
                files.values().stream().mapToLong(Long::longValue).sum(),
                now);
    }

    @Override
    public void close() {
        session.close();
        if (watch != null) {
            watch.close();
        }
    }
}
