package io.dataxosgi.plugin.postgresql.changes;

import static java.util.stream.Collectors.groupingBy;

import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.spi.State;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the catalog says of tables, and of what has happened to their rows without a word in the log. */
final class PostgresqlFacts {
    private static final String QUERY = """
            SELECT c.oid, n.nspname, c.relname, wn.nspname, w.relname, c.relpersistence, c.relreplident, c.relfilenode, c.relnatts,
              coalesce((SELECT r.oid FROM pg_publication_rel r JOIN pg_publication p ON p.oid = prpubid WHERE prrelid = c.oid AND pubname = ?), 0),
              attname, attnum, atttypid || ':' || atttypmod || ':' || CASE WHEN 'e' IN (t.typtype, e.typtype) THEN (SELECT md5(string_agg(enumlabel, ','
                ORDER BY enumsortorder)) FROM pg_enum WHERE enumtypid IN (t.oid, e.oid))
                WHEN 'c' IN (t.typtype, e.typtype) THEN (SELECT md5(string_agg(m.attname || m.atttypid || ':' || m.atttypmod, ',' ORDER BY m.attnum))
                  FROM pg_attribute m WHERE m.attrelid IN (t.typrelid, e.typrelid)) ELSE '' END
                || CASE WHEN attgenerated = '' THEN '' ELSE (SELECT md5(pg_get_expr(adbin, adrelid)) FROM pg_attrdef WHERE adrelid = c.oid AND adnum = attnum) END,
              attgenerated = '', a.xmin::text, coalesce(attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1]), false),
              CASE WHEN atthasmissing THEN array_to_string(attmissingval, '') END, t.typoutput::text
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            JOIN pg_class w ON w.oid = coalesce(pg_partition_root(c.oid), c.oid) JOIN pg_namespace wn ON wn.oid = w.relnamespace
            JOIN pg_attribute a ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
            JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_type e ON e.oid = coalesce(nullif(t.typelem, 0), t.typbasetype)
            LEFT JOIN pg_index ON indrelid = c.oid AND indisvalid AND indimmediate
              AND CASE c.relreplident WHEN 'i' THEN indisreplident WHEN 'n' THEN false ELSE indisprimary END
            WHERE c.relkind = 'r' AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' ORDER BY c.oid, attnum""";
    /** The types whose text is no literal of their kind. */
    private static final Set<String> UNSPELLED = Set.of("byteaout", "cash_out", "bit_out");

    private PostgresqlFacts() {}

    private record Table(
            String id,
            String name,
            String whole,
            String persistence,
            String identity,
            String file,
            long columnsEver,
            String published) {}

    private record Attribute(
            Table table,
            TableFacts.Column column,
            String version,
            boolean inKey,
            @Nullable String missing,
            String output) {}

    static Map<String, TableFacts> read(Session session, String publication) throws SQLException {
        Map<String, TableFacts> all = new HashMap<>();
        session.query(QUERY, row -> attribute(row, session.syntax()), publication).stream()
                .collect(groupingBy(Attribute::table))
                .forEach((table, attributes) -> all.put(table.name, factsOf(table, attributes)));
        return all;
    }

    private static Attribute attribute(ResultSet row, Syntax syntax) throws SQLException {
        Table table = new Table(
                row.getString(1),
                new ObjectName(row.getString(2), row.getString(3)).sql(syntax),
                new ObjectName(row.getString(4), row.getString(5)).sql(syntax),
                row.getString(6),
                row.getString(7),
                row.getString(8),
                row.getLong(9),
                row.getString(10));
        TableFacts.Column column =
                new TableFacts.Column(row.getString(11), row.getString(12), row.getString(13), row.getBoolean(14));
        return new Attribute(
                table, column, row.getString(15), row.getBoolean(16), row.getString(17), row.getString(18));
    }

    private static TableFacts factsOf(Table table, List<Attribute> attributes) {
        List<Attribute> key = attributes.stream().filter(Attribute::inKey).toList();
        String full = table.identity.equals("f") ? "" : "ALTER TABLE " + table.name + " REPLICA IDENTITY FULL";
        String problem = "";
        if (!table.persistence.equals("p")) {
            problem = "it is unlogged; run ALTER TABLE " + table.name + " SET LOGGED";
        } else if (key.isEmpty() && !full.isEmpty()) {
            problem =
                    "it has no replica identity, so the source's own updates and deletes would fail once it is published; give it a primary key that is not deferrable, or run "
                            + full;
        } else if (key.stream().anyMatch(attribute -> !attribute.column.logged())) {
            problem = "the log lacks its key, which is generated; choose another with ALTER TABLE " + table.name
                    + " REPLICA IDENTITY USING INDEX";
        }
        Map<String, Object> missing = new HashMap<>();
        for (Attribute attribute : attributes) {
            if (attribute.missing != null) {
                String text = attribute.output.equals("boolout")
                        ? String.valueOf(attribute.missing.equals("t"))
                        : attribute.missing;
                missing.put(attribute.column.name(), UNSPELLED.contains(attribute.output) ? List.of() : List.of(text));
            }
        }
        State own = State.EMPTY
                .with("file", table.file)
                .with("published", table.published)
                .with("columnsEver", table.columnsEver)
                .with("versions", attributes.stream().map(Attribute::version).toList())
                .with("missing", new State(1, missing));
        return new TableFacts(
                table.id,
                table.whole,
                attributes.stream().map(Attribute::column).toList(),
                key.stream().map(attribute -> attribute.column.name()).toList(),
                List.of(),
                full,
                problem,
                own);
    }

    /**
     * As {@code ChangeLog.explain}. A statement that changes rows by the way gives the table a new file and a column a new
     * version; TRUNCATE and VACUUM FULL do only the first. A column that is added with no new file has its old rows' value in the catalog.
     */
    static Optional<Map<String, Optional<String>>> explain(TableFacts before, TableFacts now) {
        State then = before.own();
        State own = now.own();
        List<String> added = now.names().stream()
                .filter(name -> before.column(name).isEmpty())
                .toList();
        boolean rewritten = !own.text("file").equals(then.text("file"))
                && !own.list("versions", String.class).equals(then.list("versions", String.class));
        // A column that has come and gone may have left values in the log under a name that is in use again.
        boolean passing = !added.isEmpty() && own.number("columnsEver") - then.number("columnsEver") != added.size();
        if (rewritten || passing || !own.text("published").equals(then.text("published"))) {
            return Optional.empty();
        }
        Map<String, Optional<String>> fills = new HashMap<>();
        State missing = own.state("missing");
        for (String column : added) {
            if (missing.has(column) && missing.list(column, String.class).isEmpty()) {
                return Optional.empty();
            }
            fills.put(
                    column,
                    missing.has(column)
                            ? missing.list(column, String.class).stream().findFirst()
                            : Optional.empty());
        }
        return Optional.of(fills);
    }
}
