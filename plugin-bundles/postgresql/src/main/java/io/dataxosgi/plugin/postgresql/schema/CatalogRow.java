package io.dataxosgi.plugin.postgresql.schema;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A row of a query of the catalog, by its columns' names. Null is the empty text. */
record CatalogRow(Map<String, String> values) {
    /** A part of a query such as {@code {12|attgenerated|''}}: what servers have from a version on, and what stands in before. */
    private static final Pattern VERSIONED = Pattern.compile("\\{(\\d+)\\|([^|]*)\\|([^}]*)}");

    private static final String OF_USER = "nspname !~ '^pg_' AND nspname <> 'information_schema'";

    /** In the query, {@code OF_USER} is the condition that a schema is not the system's. */
    static List<CatalogRow> all(Session session, String query) throws SQLException {
        int version = session.jdbc().getMetaData().getDatabaseMajorVersion();
        String sql =
                VERSIONED.matcher(query).replaceAll(part -> version >= Integer.parseInt(part.group(1)) ? "$2" : "$3");
        return session.query(sql.replace("OF_USER", OF_USER), row -> {
            Map<String, String> values = new HashMap<>();
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                if (row.getString(column) != null) {
                    values.put(row.getMetaData().getColumnLabel(column), row.getString(column));
                }
            }
            return new CatalogRow(values);
        });
    }

    String get(String name) {
        return values.getOrDefault(name, "");
    }

    boolean is(String name) {
        return get(name).equals("t");
    }

    boolean has(String name) {
        return !get(name).isEmpty();
    }

    /** Its object's catalog and number, such as {@code pg_class:16385}. */
    String key() {
        return get("class") + ":" + get("id");
    }
}
