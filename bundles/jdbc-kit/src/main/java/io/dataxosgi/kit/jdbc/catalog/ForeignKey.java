package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A foreign key. The tables are as {@link TableRules#identify} names them, and the columns are not quoted.
 *
 * @param onDelete the action in SQL's words, such as {@code SET NULL}
 * @param deferred whether it is checked only at the commit
 */
public record ForeignKey(
        String child,
        List<String> columns,
        String parent,
        List<String> parentColumns,
        String onDelete,
        boolean deferred) {
    /** One column of a key, as catalogs list them. The label tells the keys of one table apart, and {@code to} is the parent's column. */
    public record Part(
            String label, String child, String column, String parent, String to, String onDelete, boolean deferred) {
        private ForeignKey emptyKey() {
            return new ForeignKey(child, new ArrayList<>(), parent, new ArrayList<>(), onDelete, deferred);
        }
    }

    /** Joins the parts that belong together, in their order. */
    public static List<ForeignKey> of(Collection<Part> parts) {
        Map<List<String>, ForeignKey> keys = new LinkedHashMap<>();
        for (Part part : parts) {
            ForeignKey key = keys.computeIfAbsent(List.of(part.label, part.child, part.parent), any -> part.emptyKey());
            key.columns.add(part.column);
            key.parentColumns.add(part.to);
        }
        return new ArrayList<>(keys.values());
    }

    /** Whether deleting a parent deletes or changes its children. */
    public boolean changesChildren() {
        return !onDelete.equals("RESTRICT") && !onDelete.equals("NO ACTION");
    }

    /** Runs a query that gives the components of a {@link Part}, in their order. */
    public static List<ForeignKey> ask(Session session, String query, String... parameters) throws SQLException {
        return of(session.query(query, ForeignKey::part, parameters));
    }

    private static Part part(ResultSet row) throws SQLException {
        return new Part(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getBoolean(7));
    }
}
