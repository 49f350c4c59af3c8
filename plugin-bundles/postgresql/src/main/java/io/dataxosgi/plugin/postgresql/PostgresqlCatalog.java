package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlNames;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What PostgreSQL's catalog says about a table, named as in a job file. */
record PostgresqlCatalog(Session session, String table) {
    List<String> primaryKey() throws SQLException {
        return ask("""
                SELECT attname FROM pg_index CROSS JOIN generate_series(0, 31) place
                JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[place]
                WHERE indisprimary AND indrelid = to_regclass(?) AND indclass[place] IS NOT NULL ORDER BY place""");
    }

    /** Adds to some of the table's columns whether they are required, and whether the server numbers them. */
    List<Column> complete(List<Column> typed) throws SQLException {
        Map<String, String> flags = new HashMap<>();
        ask("""
                SELECT (attnotnull OR (SELECT typnotnull FROM pg_type WHERE oid = atttypid))::int::text
                    || (attnotnull AND coalesce(to_json(a) ->> 'attidentity', '') <> '' OR atthasdef AND EXISTS (
                        SELECT 1 FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum
                        AND pg_get_expr(adbin, adrelid) LIKE '%nextval(%'))::int::text || attname
                FROM pg_attribute a WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped""").forEach(row -> flags.put(row.substring(2), row));
        return typed.stream()
                .map(column -> {
                    String own = flags.getOrDefault(column.name(), "00");
                    return new Column(
                            column.name(),
                            column.type(),
                            column.jdbcType(),
                            column.size(),
                            column.scale(),
                            own.charAt(0) == '0',
                            own.charAt(1) == '1');
                })
                .toList();
    }

    /** The columns that an update may set. Servers before version 12 lack the two attributes. */
    List<String> updatableColumns() throws SQLException {
        return ask("""
                SELECT attname FROM pg_attribute a WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
                AND coalesce(to_json(a) ->> 'attidentity', '') <> 'a' AND coalesce(to_json(a) ->> 'attgenerated', '') = ''
                ORDER BY attnum""");
    }

    /**
     * How a table takes COPY.
     *
     * @param binary false for a server that only speaks PostgreSQL's protocol
     * @param plain whether no trigger or function could make a verdict depend on other rows, and its name cannot be
     *     taken for a line number
     */
    record Copying(boolean binary, boolean plain) {}

    /** Empty where COPY will not do: it cannot write a view or obey row security, and it ignores rules. */
    Optional<Copying> copying() throws SQLException {
        return ask("""
                SELECT (version() LIKE 'PostgreSQL %')::int::text || (relkind = 'r' AND relname !~ '[^[:alnum:]_ $-]'
                    AND NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)
                    AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE refclassid = 'pg_proc'::regclass AND (
                        classid = 'pg_constraint'::regclass AND objid IN (SELECT oid FROM pg_constraint WHERE conrelid = c.oid)
                        OR classid = 'pg_attrdef'::regclass AND objid IN (SELECT oid FROM pg_attrdef WHERE adrelid = c.oid)))
                    )::int::text
                FROM pg_class c WHERE oid = to_regclass(?) AND relkind IN ('r', 'p') AND NOT row_security_active(oid)
                AND NOT EXISTS (SELECT 1 FROM pg_rewrite WHERE ev_class = c.oid AND ev_type = '3')""").stream().findFirst().map(flags -> new Copying(flags.startsWith("1"), flags.endsWith("1")));
    }

    /**
     * The columns that lead a unique index, and whose order is roughly that of the rows on disk.
     *
     * @param unanalysed whether to include those that have no statistics
     */
    List<String> keysInRuns(boolean unanalysed) throws SQLException {
        // In a join, the server would go through the statistics of all tables.
        return ask("""
                SELECT attname FROM pg_index JOIN pg_attribute a ON attrelid = indrelid AND attnum = indkey[0]
                JOIN pg_class c ON c.oid = indrelid JOIN pg_namespace n ON n.oid = relnamespace
                WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indpred IS NULL
                AND coalesce((SELECT max(abs(correlation)) > 0.25 FROM pg_stats s
                    WHERE schemaname = nspname AND tablename = relname AND s.attname = a.attname), %s)""".formatted(unanalysed));
    }

    /** 0 for what cannot be sampled by pages. A table that was never analysed is judged by its size. */
    long estimatedRows() throws SQLException {
        return ask("""
                SELECT (SELECT coalesce(sum(CASE WHEN reltuples > 0 THEN reltuples ELSE pg_relation_size(oid) / 128 END), 0)
                        FROM pg_class WHERE relkind IN ('r', 'm')
                        AND (oid = c.oid OR oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = c.oid)))::bigint
                FROM pg_class c WHERE oid = to_regclass(?)""").stream().mapToLong(Long::parseLong).sum();
    }

    boolean mayNotTruncate() throws SQLException {
        return ask("SELECT has_table_privilege(to_regclass(?), 'TRUNCATE')::text")
                .contains("false");
    }

    /** A reader's table may be a join or a subquery, of which the catalog knows nothing. */
    List<String> ask(String query) throws SQLException {
        return PostgresqlNames.isPlain(table) ? ServerInfo.ask(session, query, table) : List.of();
    }
}
