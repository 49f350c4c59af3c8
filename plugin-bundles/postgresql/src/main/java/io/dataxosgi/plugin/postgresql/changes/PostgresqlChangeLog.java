package io.dataxosgi.plugin.postgresql.changes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.changes.Feed;
import io.dataxosgi.kit.jdbc.changes.FollowedTables;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.ChangeSource;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A database's write-ahead log, as a slot decodes it for the tables of a publication. */
public final class PostgresqlChangeLog implements ChangeLog {
    private static final int OLDEST = 12;
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    /** The server then notices a machine that is gone within two minutes, and frees its lock and its slot. */
    static final String KEEP_ALIVE =
            "SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6";

    private static final String PROBLEMS = """
            SELECT problem FROM pg_roles u, LATERAL (VALUES
              (current_setting('wal_level') <> 'logical',
                'wal_level is not logical; run ALTER SYSTEM SET wal_level = logical, and restart the server'),
              (pg_is_in_recovery(), 'it is a standby; name the primary'),
              (current_setting('max_wal_senders')::int < 2,
                'max_wal_senders is below 2; run ALTER SYSTEM SET max_wal_senders = 10, and restart the server'),
              (current_setting('max_replication_slots')::int <= (SELECT count(*) FROM pg_replication_slots WHERE slot_name !~ ('^' || ?)),
                format('no replication slot is free; run ALTER SYSTEM SET max_replication_slots = %s, and restart the server',
                  current_setting('max_replication_slots')::int + 10)),
              (NOT (rolsuper OR rolreplication OR EXISTS (SELECT 1 FROM pg_roles r WHERE r.rolname = 'rds_replication' AND pg_has_role(r.oid, 'USAGE'))),
                format('the user may not replicate; run ALTER ROLE %I REPLICATION', rolname)),
              (NOT has_database_privilege(current_database(), 'CREATE') AND NOT EXISTS (SELECT 1 FROM pg_publication WHERE pubname = ?),
                format('the user may not create a publication; run GRANT CREATE ON DATABASE %I TO %I', current_database(), rolname))
            ) checks (fails, problem) WHERE rolname = current_user AND fails""";
    private static final String FOREIGN_OWNERS = """
            SELECT nspname, relname, format('GRANT %I TO %I', pg_get_userbyid(relowner), current_user)
            FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'r' AND NOT pg_has_role(relowner, 'USAGE')""";

    /** Makes the decoder for the text of a type, given by its name. */
    public interface Decoders {
        Decoder of(String type, Session session) throws SQLException;
    }

    private final SessionFactory database;
    private final ChangeContext context;
    private final Decoders decoders;
    private final Session session;
    private final Slot slot;
    /** Holds the lock, and answers for the backlog. */
    private @Nullable Session watch;

    public PostgresqlChangeLog(SessionFactory database, ChangeContext context, Decoders decoders) throws SQLException {
        this.database = database;
        this.context = context;
        this.decoders = decoders;
        this.session = database.open(Session.Purpose.READ);
        this.slot = new Slot(session, "datax_" + context.jobId());
        try {
            if (session.jdbc().getMetaData().getDatabaseMajorVersion() < OLDEST) {
                throw new JobException("a mirror needs PostgreSQL " + OLDEST + " or later; move " + database.location()
                        + " with migrate, or upgrade it");
            }
            // A standby that is down must not hold the mirror up. Compiling a query of the catalog takes longer than
            // running it.
            session.execute("SET synchronous_commit = local; SET jit = off");
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public List<String> problems() throws SQLException {
        return session.texts(PROBLEMS, slot.name(), slot.name());
    }

    @Override
    public List<String> problems(Collection<String> tables) throws SQLException {
        Set<String> unpublished = new HashSet<>(tables);
        unpublished.removeAll(slot.publishedTables());
        return session
                .query(
                        FOREIGN_OWNERS,
                        row -> Map.entry(
                                new ObjectName(row.getString(1), row.getString(2)).sql(session.syntax()),
                                row.getString(3)))
                .stream()
                .filter(table -> unpublished.contains(table.getKey()))
                .collect(toMap(Map.Entry::getValue, Map.Entry::getKey, (first, other) -> first, TreeMap::new))
                .entrySet()
                .stream()
                .map(grant ->
                        "only an owner may publish a table, such as " + grant.getValue() + "; run " + grant.getKey())
                .toList();
    }

    @Override
    public boolean lock() throws SQLException {
        long key = Long.parseUnsignedLong(context.jobId(), 16);
        int high = (int) (key >>> 33);
        int low = (int) key & Integer.MAX_VALUE;
        String run = "DataX " + context.runId();
        watch = database.open(Session.Purpose.CHANGE);
        watch.texts(
                "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND objsubid = 2"
                        + " AND classid = " + high + " AND objid = " + low + " AND application_name = ?",
                run);
        // The server takes a moment to notice that a run was killed.
        watch.execute(KEEP_ALIVE + "; SET application_name = '" + run + "'; SET lock_timeout = '3s'");
        try {
            watch.execute("SELECT pg_advisory_lock(" + high + ", " + low + ")");
        } catch (SQLException e) {
            if (LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
        watch.jdbc().setNetworkTimeout(Runnable::run, PgoutputFeed.SILENCE_MILLIS);
        return true;
    }

    @Override
    public Optional<String> leftover() throws SQLException {
        return slot.status().map(any -> "the replication slot " + slot.name());
    }

    private String system() throws SQLException {
        return session.texts("SELECT system_identifier FROM pg_control_system()")
                .get(0);
    }

    @Override
    public Optional<String> gapAt(State state) throws SQLException {
        LogPoint point = LogPoint.of(state);
        Optional<Slot.Status> status = slot.status();
        String gap = "";
        if (!point.system().equals(system())) {
            gap = "it is another server than the one that the mirror has read";
        } else if (status.isEmpty()) {
            gap = "its replication slot " + slot.name() + " is gone, as after a failover, a restore or a drop";
        } else if (status.get().lost()) {
            gap = "it has removed log that the slot " + slot.name() + " needed, as max_slot_wal_keep_size allows";
        } else if (status.get().confirmed() > point.lsn()) {
            gap = "the slot " + slot.name() + " is ahead of the target, which may have been restored from a backup";
        } else if (Slot.lsn(session.texts("SELECT pg_current_wal_insert_lsn()").get(0)) < point.lsn()) {
            gap = PgoutputFeed.RESTORED;
        } else if (!slot.isPublished()) {
            gap = "its publication " + slot.name() + " is gone";
        }
        return gap.isEmpty() ? Optional.empty() : Optional.of(gap);
    }

    /** The commit of a message also flushes what others have committed without waiting, so the slot surely gets that far. */
    @Override
    public State end() throws SQLException {
        return new LogPoint(
                        "",
                        Slot.lsn(session.texts("SELECT pg_logical_emit_message(true, 'datax', '')")
                                .get(0)),
                        0,
                        0)
                .state();
    }

    @Override
    public Map<String, TableFacts> tables() throws SQLException {
        return PostgresqlFacts.read(session, slot.name());
    }

    @Override
    public boolean hasStatements() {
        return false;
    }

    @Override
    public Optional<Map<String, Optional<String>>> explain(TableFacts before, TableFacts now, String statement) {
        return PostgresqlFacts.explain(before, now);
    }

    @Override
    public void cover(Collection<String> tables) throws SQLException {
        slot.publish(tables);
    }

    @Override
    public Pinned snapshots(Collection<String> tables, boolean anew) throws SQLException {
        return new SlotSnapshots(database, slot, system(), tables, anew);
    }

    @Override
    public Feed follow(State point, FollowedTables tables, ChangeSender out) throws SQLException {
        long confirmed = slot.free()
                .orElseThrow(() -> ChangeLog.gap(database.location(), "its replication slot is gone"))
                .confirmed();
        return new PgoutputFeed(
                database,
                slot.name(),
                LogPoint.of(point),
                confirmed,
                new RowMessages(session, decoders, tables, out),
                out);
    }

    @Override
    public ChangeSource.Backlog backlog(State point) throws SQLException {
        long lsn =
                point.values().isEmpty() ? Long.MAX_VALUE : LogPoint.of(point).lsn();
        return requireNonNull(watch)
                .query(
                        """
                SELECT pg_current_wal_lsn(), (SELECT pg_current_wal_lsn() - restart_lsn FROM pg_replication_slots WHERE slot_name = ?),
                  (extract(epoch FROM clock_timestamp()) * 1000)::bigint""",
                        row -> new ChangeSource.Backlog(
                                Math.max(0, Slot.lsn(row.getString(1)) - lsn), row.getLong(2), row.getLong(3)),
                        slot.name())
                .get(0);
    }

    @Override
    public List<String> drop() throws SQLException {
        List<String> removed = new ArrayList<>();
        if (slot.drop()) {
            removed.add("the replication slot");
        }
        if (slot.unpublish()) {
            removed.add("the publication");
        }
        return List.of(
                removed.isEmpty()
                        ? database.location() + " has nothing of this mirror, whose slot would be " + slot.name()
                        : "Removed " + String.join(" and ", removed) + " " + slot.name() + " from "
                                + database.location());
    }

    @Override
    public void close() {
        session.close();
        if (watch != null) {
            watch.close();
        }
    }
}
