package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
    /** One column of a key, as catalogs list them. The label tells the keys of one table apart. */
    public record Part(String label, ForeignKey column) {}

    /** Joins the parts that belong together, in their order. */
    public static List<ForeignKey> of(Collection<Part> parts) {
        Map<List<String>, ForeignKey> keys = new LinkedHashMap<>();
        for (Part part : parts) {
            ForeignKey column = part.column();
            keys.merge(List.of(part.label(), column.child(), column.parent()), column, ForeignKey::followedBy);
        }
        return new ArrayList<>(keys.values());
    }

    /** Whether deleting a parent deletes or changes its children. */
    public boolean changesChildren() {
        return !onDelete.equals("RESTRICT") && !onDelete.equals("NO ACTION");
    }

    private ForeignKey followedBy(ForeignKey next) {
        return new ForeignKey(
                child,
                Stream.concat(columns.stream(), next.columns.stream()).toList(),
                parent,
                Stream.concat(parentColumns.stream(), next.parentColumns.stream())
                        .toList(),
                onDelete,
                deferred);
    }

    /** Runs a query that gives the components of a {@link Part}, in their order. */
    public static List<ForeignKey> ask(Session session, String query, String... parameters) throws SQLException {
        return of(session.query(query, ForeignKey::part, parameters));
    }

    private static Part part(ResultSet row) throws SQLException {
        List<String> column = List.of(row.getString(3));
        List<String> parentColumn = List.of(row.getString(5));
        return new Part(
                row.getString(1),
                new ForeignKey(
                        row.getString(2), column, row.getString(4), parentColumn, row.getString(6), row.getBoolean(7)));
    }
}
