package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Marks transactions with advisory locks that end with them, so that a pooler may stand in between. */
final class PostgresqlGuarantees implements GuaranteeSupport {
    private static final Pattern STANDS_ALONE = Pattern.compile(
            "(vacuum|cluster|reindex|discard|alter system|(create|drop|alter) (database|tablespace|subscription))\\b.*"
                    + "|(create|drop|alter) .*\\bconcurrently\\b.*");
    private static final Pattern MAY_COMMIT =
            Pattern.compile("(begin|start|commit|end|rollback|abort|prepare transaction|call|do)\\b.*");

    private static final String STORED_COLUMNS =
            "SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''";

    /** A statement for all of them could run into a timeout, and queues the checks of its foreign keys in memory. */
    private static final int CHUNK_PAGES = 2048;

    /** Whether the server may refuse a statement in a transaction. */
    static boolean standsAlone(String words) {
        return STANDS_ALONE.matcher(words).matches();
    }

    @Override
    public void enlist(Session session, long task) throws SQLException {
        session.execute("SELECT pg_advisory_xact_lock_shared(" + task + ")");
    }

    /** The server shows the key of a lock in two halves. */
    @Override
    public void evict(Session session, long task) throws SQLException {
        session.execute("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1"
                + " AND classid::bigint = " + (task >>> 32) + " AND objid::bigint = " + (task & 0xFFFFFFFFL)
                + " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
                + " AND pid <> pg_backend_pid()");
    }

    @Override
    public void checkAtOnce(Session session) throws SQLException {
        session.execute("SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    public boolean isTransactional(String words) {
        return !standsAlone(words) && !MAY_COMMIT.matcher(words).matches();
    }

    @Override
    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
        String query =
                "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = ?::regclass";
        return target.typesAmong(session.pairs(query, target.table()));
    }

    @Override
    public boolean addsStagingKeyLate() {
        return true;
    }

    /** By pages, which a server can seek from version 14. A trigger, a rule or a default such as a sequence sees the order. */
    @Override
    public List<String> unorderedChunks(Session session, String staging, InsertTarget target) throws SQLException {
        if (target.mode().isUpsert()
                || !ServerInfo.isAtLeast(session.jdbc(), 14, 0)
                || PostgresqlCatalog.copying(session, target.table())
                        .filter(table -> table.binary() && table.plain())
                        .isEmpty()
                || !Column.names(target.columns()).containsAll(session.texts(STORED_COLUMNS, target.table()))) {
            return List.of();
        }
        long pages =
                session.number("SELECT pg_relation_size(?::regclass) / current_setting('block_size')::int", staging);
        return LongStream.rangeClosed(0, pages / CHUNK_PAGES)
                .mapToObj(chunk ->
                        "ctid >= '(" + chunk * CHUNK_PAGES + ",0)' AND ctid < '(" + (chunk + 1) * CHUNK_PAGES + ",0)'")
                .toList();
    }

    /** A crash empties an unlogged table, and a foreign one commits by itself. So do partitions of those kinds. */
    @Override
    public boolean isAsDurableAsLedger(Session session, String table) throws SQLException {
        return ServerInfo.ask(session, """
                WITH RECURSIVE parts (part) AS (
                    SELECT to_regclass(?)::oid UNION SELECT inhrelid FROM pg_inherits JOIN parts ON inhparent = part)
                SELECT relname FROM pg_class JOIN parts ON oid = part
                WHERE relpersistence = 'u' OR relkind = 'f'""", table).isEmpty();
    }

    @Override
    public void checkServer(Session session) throws SQLException {
        tryTransaction(session);
    }

    @Override
    public void probeCreation(Session session, Catalog catalog, String ledger, String statement) throws SQLException {
        tryCreation(session, ledger, statement);
    }

    /** A pooler may give the next transaction another connection. */
    @Override
    public TemporaryTable temporaryTable() {
        return new TemporaryTable("", "CREATE TEMPORARY TABLE", "", Optional.empty());
    }
}
