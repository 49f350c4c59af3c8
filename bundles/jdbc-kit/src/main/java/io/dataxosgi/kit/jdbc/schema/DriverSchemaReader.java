package io.dataxosgi.kit.jdbc.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What JDBC's metadata tells of the connection's own schema. That leaves out checks, triggers and all code. */
public record DriverSchemaReader(Catalog catalog) implements SchemaReader {
    private static final Syntax STANDARD = new Syntax();

    @Override
    public Site site(Session session) throws SQLException {
        String product = session.jdbc().getMetaData().getDatabaseProductName() + " through JDBC";
        return new Site(product, SqlFamily.STANDARD, "", "", "", false);
    }

    @Override
    public List<Definition> definitions(Session session) throws SQLException {
        List<Definition> all = new ArrayList<>();
        for (String name : catalog.tables(session)) {
            CatalogName table =
                    new CatalogName(session.jdbc().getCatalog(), session.jdbc().getSchema(), name);
            List<String> key = catalog.primaryKey(session, session.quote(name));
            List<String> lines = columns(session.jdbc().getMetaData(), table);
            if (!key.isEmpty()) {
                lines.add("PRIMARY KEY " + list(key));
            }
            Definition whole = part(Definition.TABLE, name, "CREATE TABLE t (" + String.join(", ", lines) + ")")
                    .holding(catalog.estimatedRows(session, session.quote(name)));
            all.add(whole);
            Stream.concat(
                            indexes(session.jdbc().getMetaData(), table, key),
                            foreignKeys(session.jdbc().getMetaData(), table))
                    .forEach(each -> all.add(each.partOf(whole.id())));
        }
        all.add(part("rules", "of the database", "")
                .blockedBy("its driver does not show checks, triggers, sequences, views or routines"));
        return all;
    }

    private static Definition part(String kind, String name, String description) {
        return new Definition(kind, new ObjectName("", name), Stage.TABLES, description);
    }

    private static String list(Collection<String> names) {
        return names.stream().map(STANDARD::quote).collect(joining(", ", "(", ")"));
    }

    private static List<String> columns(DatabaseMetaData server, CatalogName table) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet row = server.getColumns(table.catalog(), table.schema(), table.table(), "%")) {
            while (row.next()) {
                // The name is taken for a pattern. Oracle's default can only be read in the order of the columns.
                boolean own = table.table().equals(row.getString("TABLE_NAME"));
                String line =
                        STANDARD.quote(row.getString("COLUMN_NAME")) + " " + STANDARD.quote(row.getString("TYPE_NAME"))
                                + (row.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls ? " NOT NULL" : "");
                String comment = row.getString("REMARKS");
                String value = row.getString("COLUMN_DEF");
                if ("YES".equals(row.getString("IS_AUTOINCREMENT"))) {
                    line += " AUTO_INCREMENT";
                } else if ("YES".equals(row.getString("IS_GENERATEDCOLUMN"))) {
                    line += " GENERATED ALWAYS AS (" + (value == null ? "unknown()" : value) + "\n) STORED";
                } else if (value != null) {
                    line += " DEFAULT (" + value + "\n)";
                }
                if (own) {
                    lines.add(
                            comment == null || comment.isEmpty()
                                    ? line
                                    : line + " COMMENT '" + comment.replace("'", "''") + "'");
                }
            }
        }
        return lines;
    }

    private static Stream<Definition> indexes(DatabaseMetaData server, CatalogName table, List<String> key)
            throws SQLException {
        Map<String, List<String>> columns = new TreeMap<>();
        Map<String, String> forms = new HashMap<>();
        try (ResultSet row = server.getIndexInfo(table.catalog(), table.schema(), table.table(), false, true)) {
            while (row.next()) {
                String unique = row.getBoolean("NON_UNIQUE") ? "" : "UNIQUE ";
                String name = row.getString("INDEX_NAME");
                if (name != null) {
                    columns.computeIfAbsent(name, any -> new ArrayList<>())
                            .add(String.valueOf(row.getString("COLUMN_NAME")));
                    String filter = row.getString("FILTER_CONDITION");
                    forms.put(
                            name,
                            "CREATE " + unique + "INDEX %s ON t %s"
                                    + (filter == null ? "" : " WHERE " + filter.replace("%", "%%")));
                }
            }
        }
        columns.values().removeIf(key::equals);
        return columns.entrySet().stream()
                .map(index -> part(
                        Definition.INDEX,
                        index.getKey(),
                        requireNonNull(forms.get(index.getKey()))
                                .formatted(STANDARD.quote(index.getKey()), list(index.getValue()))));
    }

    private static Stream<Definition> foreignKeys(DatabaseMetaData server, CatalogName table) throws SQLException {
        Map<String, List<List<String>>> keys = new TreeMap<>();
        try (ResultSet row = server.getImportedKeys(table.catalog(), table.schema(), table.table())) {
            while (row.next()) {
                String schema = row.getString("PKTABLE_SCHEM");
                String parent = (schema == null || schema.equals(table.schema()) ? "" : STANDARD.quote(schema) + ".")
                        + STANDARD.quote(row.getString("PKTABLE_NAME"));
                String actions =
                        action("UPDATE", row.getInt("UPDATE_RULE")) + action("DELETE", row.getInt("DELETE_RULE"));
                keys.computeIfAbsent(row.getString("FK_NAME"), any -> new ArrayList<>())
                        .add(List.of(row.getString("FKCOLUMN_NAME"), row.getString("PKCOLUMN_NAME"), parent, actions));
            }
        }
        return keys.entrySet().stream().map(key -> {
            List<List<String>> pairs = key.getValue();
            return part(
                    Definition.FOREIGN_KEY,
                    key.getKey(),
                    "ALTER TABLE t ADD CONSTRAINT " + STANDARD.quote(key.getKey()) + " FOREIGN KEY "
                            + list(pairs.stream().map(pair -> pair.get(0)).toList()) + " REFERENCES "
                            + pairs.get(0).get(2)
                            + list(pairs.stream().map(pair -> pair.get(1)).toList())
                            + pairs.get(0).get(3));
        });
    }

    private static String action(String event, int rule) {
        return switch (rule) {
            case DatabaseMetaData.importedKeyCascade -> " ON " + event + " CASCADE";
            case DatabaseMetaData.importedKeySetNull -> " ON " + event + " SET NULL";
            case DatabaseMetaData.importedKeySetDefault -> " ON " + event + " SET DEFAULT";
            default -> "";
        };
    }
}
