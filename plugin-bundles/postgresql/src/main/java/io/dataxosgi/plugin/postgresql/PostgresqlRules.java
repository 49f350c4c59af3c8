package io.dataxosgi.plugin.postgresql;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSequence;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rules of PostgreSQL's tables. A column of the catalog that older servers lack is read as JSON. */
final class PostgresqlRules implements TableRules {
    /** What follows gives the keys as {@code c}, and the table that they refer to as {@code parent}. */
    private static final String KEYS = """
            SELECT c.oid::text, conrelid::regclass::text,
              (SELECT attname FROM pg_attribute WHERE attrelid = conrelid AND attnum = conkey[place]), parent::regclass::text,
              (SELECT attname FROM pg_attribute WHERE attrelid = confrelid AND attnum = confkey[place]),
              CASE confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'd' THEN 'SET DEFAULT'
                WHEN 'r' THEN 'RESTRICT' ELSE 'NO ACTION' END, condeferred
            FROM (SELECT *, generate_subscripts(conkey, 1) AS place FROM (%s) found) c ORDER BY c.oid, place""";

    private static final String KEY_COLUMNS = "k.oid, conrelid, confrelid, conkey, confkey, confdeltype, condeferred";
    private static final String KEYS_OF = KEYS.formatted("SELECT " + KEY_COLUMNS
            + ", confrelid AS parent FROM pg_constraint k WHERE contype = 'f' AND conrelid = to_regclass(?)");

    /** A DELETE also reaches the partitions and heirs, and the tables under a view. A child's partitions repeat its key, and are left out. */
    private static final String KEYS_TO = KEYS.formatted("""
            WITH RECURSIVE parts (parent, part) AS (
              SELECT name::regclass::oid, name::regclass::oid FROM unnest(string_to_array(?, chr(1))) name
              UNION SELECT parent, below FROM (SELECT inhparent, inhrelid FROM pg_inherits
                    UNION ALL SELECT ev_class, refobjid FROM pg_rewrite r JOIN pg_depend ON objid = r.oid AND ev_type = '1'
                        AND classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass) steps (above, below)
                    JOIN parts ON above = part)
            SELECT %s, parent FROM pg_constraint k JOIN parts ON confrelid = part
            WHERE contype = 'f' AND NOT EXISTS (SELECT 1 FROM pg_constraint whole
              WHERE whole.oid = (to_json(k) ->> 'conparentid')::oid AND whole.conrelid <> k.conrelid)""".formatted(KEY_COLUMNS));

    private static final String DELETE_POLICIES = """
            SELECT coalesce(to_json(p) ->> 'polpermissive', 'true')::boolean, pg_get_expr(polqual, polrelid) = 'true'
            FROM pg_policy p WHERE polrelid = to_regclass(?) AND polcmd IN ('d', '*') AND polqual IS NOT NULL
              AND EXISTS (SELECT 1 FROM unnest(polroles) role WHERE CASE WHEN role = 0 THEN true ELSE pg_has_role(role, 'USAGE') END)""";

    /** The server sizes its table of locks for so many processes. */
    private static final String LOCK_SETTINGS = """
            SELECT current_setting('max_locks_per_transaction')::int, sum(setting::int) FROM pg_settings WHERE name IN (
              'max_connections', 'max_prepared_transactions', 'autovacuum_max_workers', 'max_worker_processes', 'max_wal_senders')""";

    /** A table, and its staging table with that one's index. */
    private static final int LOCKS_PER_TABLE = 3;

    /** So few tables are not worth a question. */
    private static final int FEW_TABLES = 16;

    @Override
    public List<String> generatedColumns(Session session, String table) throws SQLException {
        return PostgresqlCatalog.ask(session, table, """
                SELECT attname FROM pg_attribute a WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
                  AND atthasdef AND to_json(a) ->> 'attgenerated' <> ''""");
    }

    @Override
    public List<Sequence> sequences(Session session, InsertTarget target) throws SQLException {
        return PostgresqlSequence.of(session, target);
    }

    @Override
    public Reach deletable(Session session, String table) throws SQLException {

        for (String query : List.of(
                "SELECT to_json(c) ->> 'relrowsecurity' FROM pg_class c WHERE oid = to_regclass(?)",
                "SELECT row_security_active(to_regclass(?))::text")) {
            if (!PostgresqlCatalog.ask(session, table, query).contains("true")) {
                return Reach.ALL;
            }
        }
        record Policy(boolean permissive, boolean always) {}
        List<Policy> policies =
                session.query(DELETE_POLICIES, row -> new Policy(row.getBoolean(1), row.getBoolean(2)), table);
        if (policies.stream().noneMatch(Policy::permissive)) {
            return Reach.NONE;
        }
        return policies.contains(new Policy(true, true)) && !policies.contains(new Policy(false, false))
                ? Reach.ALL
                : Reach.SOME;
    }

    @Override
    public Optional<String> identify(Session session, String table) throws SQLException {
        return PostgresqlCatalog.ask(session, table, """
                SELECT oid::regclass::text FROM pg_class WHERE oid = to_regclass(?) AND NOT EXISTS (
                  SELECT 1 WHERE current_setting('session_replication_role') = 'replica')""").stream().findFirst();
    }

    @Override
    public List<ForeignKey> keysOf(Session session, String name) throws SQLException {
        return ForeignKey.ask(session, ServerInfo.reworded(session, KEYS_OF), name);
    }

    @Override
    public List<ForeignKey> keysTo(Session session, Collection<String> names) throws SQLException {
        return ForeignKey.ask(session, ServerInfo.reworded(session, KEYS_TO), String.join("\1", names));
    }

    @Override
    public boolean checksOnDemand() {
        return true;
    }

    /** Only the table's own, as another's key may be waiting for these rows. An update may pass through a taken value. */
    @Override
    public Optional<String> checking(Session session, InsertTarget target) throws SQLException {
        String kinds = !target.mode().isUpsert() ? "'f', 'p', 'u', 'x'" : "'f'";
        List<String> names = PostgresqlCatalog.ask(session, target.table(), """
                SELECT format('%I.%I', nspname, conname) FROM pg_constraint JOIN pg_namespace n ON n.oid = connamespace
                WHERE conrelid = to_regclass(?) AND condeferred AND contype IN (""" + kinds + ")");
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("SET CONSTRAINTS " + String.join(", ", names) + " IMMEDIATE");
    }

    @Override
    public Optional<String> joined(List<String> statements) {
        return Optional.of(IntStream.range(0, statements.size())
                        .mapToObj(i -> "datax_step" + i + " AS (" + statements.get(i) + " RETURNING 1)")
                        .collect(joining(", ", "WITH ", ""))
                + IntStream.range(0, statements.size())
                        .mapToObj(i -> "(SELECT count(*) FROM datax_step" + i + ")")
                        .collect(joining(", ", " SELECT unnest(ARRAY[", "])")));
    }

    @Override
    public boolean truncatesTogether() {
        return true;
    }

    /** A table that is yet to be created is taken to get one index. */
    @Override
    public Optional<String> lockShortage(Session session, List<String> tables) throws SQLException {
        if (tables.size() <= FEW_TABLES) {
            return Optional.empty();
        }
        long needed = (long) LOCKS_PER_TABLE * tables.size();
        for (String table : tables) {
            for (String indexes : PostgresqlCatalog.ask(session, table, """
                    SELECT CASE WHEN own IS NULL THEN 1 ELSE (SELECT count(*) FROM pg_index WHERE indrelid = own) END
                    FROM to_regclass(?) own""")) {
                needed += Long.parseLong(indexes);
            }
        }
        long[] settings = session.query(LOCK_SETTINGS, row -> new long[] {row.getLong(1), row.getLong(2)})
                .get(0);
        return needed <= settings[0] * settings[1]
                ? Optional.empty()
                : Optional.of("one transaction over " + tables.size() + " tables takes about " + needed
                        + " locks, and the server has room for " + settings[0] * settings[1]
                        + "; set its max_locks_per_transaction to " + (2 * needed / settings[1]));
    }

    /** A table cannot be altered while checks of its rows are pending. */
    @Override
    public List<String> pauseTriggers(Session session, String table) throws SQLException {
        List<String> resumptions = new ArrayList<>(List.of("SET CONSTRAINTS ALL IMMEDIATE"));
        String query = "SELECT tgname, CASE tgenabled WHEN 'A' THEN 'ENABLE ALWAYS' ELSE 'ENABLE' END FROM pg_trigger"
                + " WHERE tgrelid = to_regclass(?) AND NOT tgisinternal AND tgenabled IN ('O', 'A')";

        for (Map.Entry<String, String> trigger : session.pairs(query, table).entrySet()) {
            String name = " TRIGGER " + session.quote(trigger.getKey());

            session.execute("ALTER TABLE " + table + " DISABLE" + name);
            resumptions.add("ALTER TABLE " + table + " " + trigger.getValue() + name);
        }

        return resumptions;
    }
}
