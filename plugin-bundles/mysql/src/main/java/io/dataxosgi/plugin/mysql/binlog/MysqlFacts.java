package io.dataxosgi.plugin.mysql.binlog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.Cascade;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the catalog says of a database's tables. */
record MysqlFacts(Session session, Origin origin) {
    private static final String TABLES =
            "SELECT table_name, table_type, engine FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type <> 'VIEW'";
    private static final String COLUMNS = """
            SELECT table_name, column_name, COALESCE(character_set_name, 'binary'), is_nullable,
              CONCAT(column_type, IF(generation_expression > '', CONCAT(' AS ', CRC32(generation_expression)), '')) FROM information_schema.columns
            WHERE table_schema = DATABASE() ORDER BY ordinal_position""";
    private static final String KEYS = """
            SELECT table_name, index_name, column_name, nullable FROM information_schema.statistics
            WHERE table_schema = DATABASE() AND non_unique = 0 ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index""";
    private static final String ACTIONS = """
            SELECT table_name, constraint_name, unique_constraint_schema, referenced_table_name, delete_rule, update_rule
            FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE() ORDER BY constraint_name""";
    private static final String REFERENCES = """
            SELECT table_name, constraint_name, column_name, referenced_column_name FROM information_schema.key_column_usage
            WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL ORDER BY ordinal_position""";

    Map<String, TableFacts> read() throws SQLException {
        Map<String, List<List<String>>> columns = byTable(COLUMNS, 5);
        Map<String, List<List<String>>> keys = byTable(KEYS, 4);
        Map<String, List<List<String>>> actions = origin.logsCascades() ? Map.of() : byTable(ACTIONS, 6);
        Map<String, List<List<String>>> references = actions.isEmpty() ? Map.of() : byTable(REFERENCES, 4);
        Map<String, TableFacts> all = new HashMap<>();
        byTable(TABLES, 3).forEach((table, described) -> {
            List<TableFacts.Column> own = columns.getOrDefault(table, List.of()).stream()
                    .map(row -> new TableFacts.Column(
                            row.get(1),
                            "",
                            new DeclaredType(row.get(2), row.get(3).equals("YES"), row.get(4)).text(),
                            true))
                    .toList();
            String name = session.quote(table);
            all.put(
                    name,
                    new TableFacts(
                            "",
                            name,
                            own,
                            keyOf(keys.getOrDefault(table, List.of())),
                            cascadesOf(
                                    actions.getOrDefault(table, List.of()), references.getOrDefault(table, List.of())),
                            "",
                            problemOf(name, described.get(0), own),
                            State.EMPTY));
        });
        return all;
    }

    /** Null is empty. */
    private Map<String, List<List<String>>> byTable(String query, int width) throws SQLException {
        return session.connection().rows(query, width).stream()
                .map(row ->
                        row.stream().map(cell -> requireNonNullElse(cell, "")).toList())
                .collect(groupingBy(row -> row.get(0)));
    }

    /** The primary key, or else the first unique one of whole columns that take no null. */
    private static List<String> keyOf(List<List<String>> parts) {
        return parts.stream().collect(groupingBy(part -> part.get(1), LinkedHashMap::new, toList())).values().stream()
                .filter(key -> key.stream()
                        .noneMatch(part -> part.get(2).isEmpty() || part.get(3).equals("YES")))
                .findFirst()
                .orElse(List.of())
                .stream()
                .map(part -> part.get(2))
                .toList();
    }

    private List<Cascade> cascadesOf(List<List<String>> actions, List<List<String>> references) {
        List<Cascade> cascades = new ArrayList<>();
        for (List<String> key : actions) {
            List<List<String>> parts = references.stream()
                    .filter(part -> part.get(1).equals(key.get(1)))
                    .toList();
            String parent =
                    (origin.isOurs(key.get(2)) ? "" : session.quote(key.get(2)) + ".") + session.quote(key.get(3));
            Cascade cascade = new Cascade(
                    parts.stream().map(part -> part.get(2)).toList(),
                    parent,
                    parts.stream().map(part -> part.get(3)).toList(),
                    actionOf(key.get(4)),
                    actionOf(key.get(5)));
            if (cascade.onDelete() != Cascade.Action.NONE || cascade.onUpdate() != Cascade.Action.NONE) {
                cascades.add(cascade);
            }
        }
        return cascades;
    }

    private static Cascade.Action actionOf(String rule) {
        return rule.equals("CASCADE")
                ? Cascade.Action.CASCADE
                : rule.equals("SET NULL") ? Cascade.Action.SET_NULL : Cascade.Action.NONE;
    }

    private static String problemOf(String name, List<String> table, List<TableFacts.Column> columns) {
        if (table.get(1).equals("SYSTEM VERSIONED")) {
            return "the log mixes its rows with their history; run ALTER TABLE " + name + " DROP SYSTEM VERSIONING";
        }
        if (!table.get(2).equals("InnoDB")) {
            return "no snapshot holds a table of " + table.get(2) + "; run ALTER TABLE " + name + " ENGINE = InnoDB";
        }
        for (TableFacts.Column column : columns) {
            if (column.type().contains(" COMPRESSED*/")) {
                return "its column " + column.name() + " is compressed; change it to a plain one";
            }
            if (column.type().contains("/* mariadb-5.3 */")) {
                return "its column " + column.name() + " is stored as before MariaDB 10.1; run ALTER TABLE " + name
                        + " FORCE";
            }
        }
        return "";
    }
}
