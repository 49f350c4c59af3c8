package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.TableNames;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Asks a driver's catalog for a table's key. */
final class PrimaryKey {
    private PrimaryKey() {}

    static List<String> of(Connection connection, String table) throws SQLException {
        DatabaseMetaData catalog = connection.getMetaData();
        List<String> parts = new ArrayList<>();
        for (String part : TableNames.parts(table)) {
            parts.add(table.contains(part + '"') ? part : stored(catalog, part));
        }
        if (parts.isEmpty() || parts.size() > 2) {
            return List.of();
        }
        String database = connection.getCatalog();
        String schema = connection.getSchema();
        if (parts.size() == 2 && catalog.supportsSchemasInDataManipulation()) {
            schema = parts.get(0);
        } else if (parts.size() == 2) {
            database = parts.get(0);
        }
        Map<Integer, String> names = new TreeMap<>();
        try (ResultSet key = catalog.getPrimaryKeys(database, schema, parts.get(parts.size() - 1))) {
            while (key.next()) {
                names.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(names.values());
    }

    private static String stored(DatabaseMetaData catalog, String name) throws SQLException {
        if (catalog.storesUpperCaseIdentifiers()) {
            return name.toUpperCase(Locale.ROOT);
        }
        return catalog.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }
}
