package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table as a driver's catalog knows it. A part is null where the database has no such level. */
public record CatalogName(
        @Nullable String catalog, @Nullable String schema, String table) {
    /** Empty for what a reader may give in place of a table, such as a join. */
    public static Optional<CatalogName> of(Connection connection, String sql) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        List<String> parts = new ArrayList<>();
        for (String part : TableNames.parts(sql)) {
            parts.add(sql.contains(part.replace("\"", "\"\"") + '"') ? part : folded(database, part));
        }
        int count = parts.size();
        if (count == 0
                || count > 3
                || sql.strip().replaceAll("\"[^\"]*+\"|\\[[^]]*+]", "").matches("(?s).*[\\s(@].*")) {
            return Optional.empty();
        }
        if (count == 2 && !database.supportsSchemasInDataManipulation()) {
            return Optional.of(new CatalogName(parts.get(0), connection.getSchema(), parts.get(1)));
        }
        return Optional.of(new CatalogName(
                count == 3 ? parts.get(0) : connection.getCatalog(),
                count > 1 ? parts.get(count - 2) : connection.getSchema(),
                parts.get(count - 1)));
    }

    /** The columns of each unique index, by its name. */
    public Map<String, List<String>> uniqueKeys(DatabaseMetaData database) throws SQLException {
        Map<String, List<String>> keys = new TreeMap<>();
        try (ResultSet part = database.getIndexInfo(catalog, schema, table, true, true)) {
            while (part.next()) {
                String index = part.getString("INDEX_NAME");
                if (index != null) {
                    keys.computeIfAbsent(index, any -> new ArrayList<>())
                            .add(Objects.requireNonNullElse(part.getString("COLUMN_NAME"), ""));
                }
            }
        }
        return keys;
    }

    private static String folded(DatabaseMetaData database, String name) throws SQLException {
        if (database.storesUpperCaseIdentifiers()) {
            return name.toUpperCase(Locale.ROOT);
        }
        return database.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }
}
