package io.dataxosgi.plugin.postgresql.schema;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.Stage;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A database's tables and sequences: as PostgreSQL creates them, and described for other dialects. */
final class TableDefinitions {
    private static final String TABLES = """
            SELECT 'pg_class' AS class, c.oid AS id, nspname, relname AS name, c.oid::regclass AS quoted, relispartition,
              CASE WHEN relispartition THEN (SELECT inhparent FROM pg_inherits WHERE inhrelid = c.oid) END AS rel,
              (SELECT string_agg(inhparent::regclass::text, ', ' ORDER BY inhseqno) FROM pg_inherits WHERE inhrelid = c.oid) AS parents,
              pg_get_expr(relpartbound, c.oid) AS bound, CASE WHEN relkind = 'p' THEN pg_get_partkeydef(c.oid) END AS scheme,
              array_to_string(reloptions || ARRAY(SELECT 'toast.' || unnest(t.reloptions) FROM pg_class t WHERE t.oid = c.reltoastrelid), ', ') AS options,
              CASE relreplident WHEN 'f' THEN 'FULL' WHEN 'n' THEN 'NOTHING' END AS replica, relpersistence = 'u' AS unlogged,
              (CASE WHEN reltuples > 0 THEN reltuples ELSE coalesce(pg_relation_size(c.oid), 0) / 128 END)::bigint AS rows,
              quote_literal(obj_description(c.oid, 'pg_class')) AS comment
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE OF_USER AND relkind IN ('r', 'p') ORDER BY c.oid""";

    private static final String COLUMNS = """
            SELECT attrelid AS rel, attrelid::regclass AS "table", quote_ident(attname) AS name, format_type(atttypid, atttypmod) AS type, atttypid,
              attnotnull, attislocal OR relispartition AS own, attislocal AND NOT relispartition AS first, attidentity AS identity,
              {12|attgenerated|''} AS generated, pg_get_expr(adbin, adrelid) AS value, quote_literal(description) AS comment,
              CASE WHEN attcollation <> typcollation THEN (pg_identify_object('pg_collation'::regclass, attcollation, 0)).identity END AS collation,
              concat_ws(';', 'STATISTICS ' || nullif(attstattarget, -1), '(' || array_to_string(attoptions, ', ') || ')',
                'STORAGE ' || CASE nullif(attstorage, typstorage) WHEN 'p' THEN 'PLAIN' WHEN 'e' THEN 'EXTERNAL' WHEN 'm' THEN 'MAIN' WHEN 'x' THEN 'EXTENDED' END,
                'COMPRESSION ' || CASE {14|attcompression|''} WHEN 'p' THEN 'pglz' WHEN 'l' THEN 'lz4' END) AS settings
            FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace JOIN pg_type t ON t.oid = atttypid
              LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
              LEFT JOIN pg_description ON classoid = 'pg_class'::regclass AND objoid = attrelid AND objsubid = attnum
            WHERE OF_USER AND relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped ORDER BY attrelid, attnum""";

    private static final String CHECKS = """
            SELECT conrelid AS rel, conislocal, format('CONSTRAINT %I %s', conname, pg_get_constraintdef(oid)) AS sql
            FROM pg_constraint WHERE contype = 'c' AND conrelid >= 16384 AND convalidated ORDER BY conname""";

    private static final String TYPES = """
            SELECT t.oid AS id, typbasetype, format_type(nullif(typbasetype, 0), typtypmod) AS base, typnotnull, pg_get_expr(typdefaultbin, 0) AS value,
              (SELECT format('enum(%s) NAMED %I', string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder), typname)
               FROM pg_enum WHERE enumtypid = t.oid HAVING count(*) > 0) AS members,
              (SELECT string_agg(' ' || replace(pg_get_constraintdef(oid), ' NOT VALID', ''), '') FROM pg_constraint WHERE contypid = t.oid AND contype = 'c') AS checks
            FROM pg_type t WHERE typtype IN ('d', 'e') AND t.oid >= 16384""";

    private final List<CatalogRow> tables;
    private final Map<String, List<CatalogRow>> columns;
    private final Map<String, List<CatalogRow>> checks;
    private final Map<String, CatalogRow> types;
    private final Sequences sequences;
    private final Map<String, Long> users;

    TableDefinitions(Session session, Sequences sequences) throws SQLException {
        this.sequences = sequences;
        tables = CatalogRow.all(session, TABLES);
        columns = CatalogRow.all(session, COLUMNS).stream().collect(groupingBy(row -> row.get("rel")));
        checks = CatalogRow.all(session, CHECKS).stream().collect(groupingBy(row -> row.get("rel")));
        types = CatalogRow.all(session, TYPES).stream().collect(toMap(row -> row.get("id"), row -> row));
        users = columns.values().stream()
                .flatMap(List::stream)
                .filter(column -> column.is("first"))
                .flatMap(column -> sequences.of(column).stream())
                .collect(groupingBy(CatalogRow::key, Collectors.counting()));
    }

    void addTo(ObjectGraph graph) {
        for (CatalogRow sequence : sequences.all()) {
            addSequence(sequence, graph);
        }
        for (CatalogRow table : tables) {
            List<CatalogRow> own = columns.getOrDefault(table.get("id"), List.of());
            ObjectName name = new ObjectName(table.get("nspname"), table.get("name"));
            Definition definition = new Definition(Definition.TABLE, name, Stage.TABLES, statements(table, own))
                    .describedBy(description(table, own));
            graph.add(
                    table.key(),
                    table.has("scheme") || own.isEmpty()
                            ? definition
                            : definition.holding(Long.parseLong(table.get("rows"))),
                    table.has("rel") ? "pg_class:" + table.get("rel") : "");
            if (table.is("unlogged")) {
                // While it is loaded, a crash must not empty it.
                graph.add(
                        "unlogged:" + table.key(),
                        setting(name, "persistence", "ALTER TABLE " + table.get("quoted") + " SET UNLOGGED"),
                        table.key());
            }
            for (CatalogRow column : own) {
                Optional<CatalogRow> sequence = sequences.of(column).filter(any -> column.is("first"));
                sequence.flatMap(used -> sequences.advance(used, column)).ifPresent(sql -> {
                    String key = "advance:" + table.key() + column.get("name");
                    graph.add(key, setting(name, "next " + column.get("name"), sql), table.key());
                });
            }
        }
    }

    private static Definition setting(ObjectName table, String what, String sql) {
        return new Definition(Definition.SETTING, table.sibling(what), Stage.OTHERS, sql);
    }

    private void addSequence(CatalogRow sequence, ObjectGraph graph) {
        ObjectName name = new ObjectName(sequence.get("nspname"), sequence.get("name"));
        if (!sequence.is("identity")) {
            Definition definition = new Definition(
                    Definition.SEQUENCE,
                    name,
                    Stage.TABLES,
                    "CREATE SEQUENCE " + sequence.get("quoted") + " AS " + sequence.get("type") + " "
                            + Sequences.options(sequence));
            graph.add(
                    sequence.key(),
                    isCounter(sequence) ? definition : definition.describedBy(sequences.description(sequence)),
                    "");
        }
        graph.add("position:" + sequence.key(), sequences.position(sequence), sequence.key());
        if (sequence.has("owner") && !sequence.is("identity")) {
            String key = "owner:" + sequence.key();
            graph.add(
                    key,
                    setting(
                            name,
                            "ownership of " + name.name(),
                            "ALTER SEQUENCE " + sequence.get("quoted") + " OWNED BY " + sequence.get("table") + "."
                                    + sequence.get("owner")),
                    "pg_class:" + sequence.get("rel"));
            graph.need(key, sequence.key());
        }
    }

    /** Whether it does no more than another dialect's numbered column. */
    private boolean isCounter(CatalogRow sequence) {
        return users.getOrDefault(sequence.key(), 0L) == 1
                && sequence.get("seqincrement").equals("1")
                && !sequence.is("seqcycle");
    }

    private List<String> statements(CatalogRow table, List<CatalogRow> all) {
        boolean partition = table.is("relispartition");
        String lines = Stream.concat(
                        all.stream().filter(column -> column.is("own")).map(column -> column(column, partition)),
                        checks.getOrDefault(table.get("id"), List.of()).stream()
                                .filter(check -> partition || check.is("conislocal"))
                                .map(check -> check.get("sql")))
                .map(line -> "\n  " + line)
                .collect(joining(","));
        List<String> statements = new ArrayList<>(List.of("CREATE TABLE " + table.get("quoted") + " (" + lines + "\n)"
                + (table.has("parents") && !partition ? " INHERITS (" + table.get("parents") + ")" : "")
                + (table.has("scheme") ? " PARTITION BY " + table.get("scheme") : "")
                + (table.has("options") ? " WITH (" + table.get("options") + ")" : "")));
        String alter = "ALTER TABLE ONLY " + table.get("quoted");
        for (CatalogRow column : all) {
            List<String> settings = new ArrayList<>(
                    column.has("settings") ? List.of(column.get("settings").split(";")) : List.of());
            settings.addAll(
                    !column.is("own") && column.has("value") && !column.has("generated")
                            ? List.of("DEFAULT " + column.get("value"))
                            : List.of());
            settings.addAll(!column.is("own") && column.is("attnotnull") ? List.of("NOT NULL") : List.of());
            settings.forEach(setting -> statements.add(alter + " ALTER " + column.get("name") + " SET " + setting));
        }
        if (table.has("replica")) {
            statements.add(alter + " REPLICA IDENTITY " + table.get("replica"));
        }
        if (partition) {
            statements.add("ALTER TABLE ONLY " + table.get("parents") + " ATTACH PARTITION " + table.get("quoted") + " "
                    + table.get("bound"));
        }
        return statements;
    }

    private String column(CatalogRow column, boolean partition) {
        String identity = sequences
                .of(column)
                .filter(any -> column.has("identity") && !partition)
                .map(sequence -> " GENERATED " + (column.get("identity").equals("a") ? "ALWAYS" : "BY DEFAULT")
                        + " AS IDENTITY ("
                        + (sequence.is("usual") ? "" : "SEQUENCE NAME " + sequence.get("quoted") + " ")
                        + Sequences.options(sequence) + ")")
                .orElse("");
        return column.get("name") + " " + column.get("type")
                + (column.has("collation") ? " COLLATE " + column.get("collation") : "")
                + value(column, column.get("value")) + identity + (column.is("attnotnull") ? " NOT NULL" : "");
    }

    private static String value(CatalogRow column, String value) {
        if (column.has("generated")) {
            return " GENERATED ALWAYS AS (" + value + ")"
                    + (column.get("generated").equals("s") ? " STORED" : " VIRTUAL");
        }
        return value.isEmpty() ? "" : " DEFAULT " + value;
    }

    private String description(CatalogRow table, List<CatalogRow> all) {
        String lines = Stream.concat(
                        all.stream().map(this::describe),
                        checks.getOrDefault(table.get("id"), List.of()).stream().map(check -> check.get("sql")))
                .collect(joining(", "));
        String next = all.stream()
                .flatMap(column -> sequences.of(column).stream())
                .filter(this::isCounter)
                .findFirst()
                .map(sequence -> " AUTO_INCREMENT=" + sequences.next(sequence).max(BigInteger.ONE))
                .orElse("");
        return "CREATE TABLE t (" + lines + ")" + next
                + (table.has("comment") ? " COMMENT=" + table.get("comment") : "");
    }

    /** With all that its domains say, and the members of its enum. */
    private String describe(CatalogRow column) {
        String type = column.get("type");
        String value = column.get("value");
        StringBuilder rules = new StringBuilder(column.is("attnotnull") ? " NOT NULL" : "");
        for (CatalogRow own = types.get(column.get("atttypid")); own != null; own = types.get(own.get("typbasetype"))) {
            type = own.has("members") ? own.get("members") : own.has("base") ? own.get("base") : type;
            value = value.isEmpty() ? own.get("value") : value;
            rules.append(own.is("typnotnull") ? " NOT NULL" : "").append(own.get("checks"));
        }
        Optional<CatalogRow> sequence = sequences.of(column);
        String numbering = sequence.filter(this::isCounter)
                .map(any -> " AUTO_INCREMENT")
                .or(() -> sequence.map(used -> " DEFAULT nextval(" + used.get("literal") + ")"))
                .orElse(value(column, value.isEmpty() || column.has("generated") ? value : "(" + value + ")"));
        return column.get("name") + " " + type + numbering + rules
                + (column.has("comment") ? " COMMENT " + column.get("comment") : "");
    }
}
