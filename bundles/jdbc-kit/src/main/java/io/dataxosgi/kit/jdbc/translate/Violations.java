package io.dataxosgi.kit.jdbc.translate;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Index;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The queries for the values that break a key. Each gives the key's columns under their names. */
record Violations(Syntax syntax) {
    /** Empty for an index that is not a plain key. */
    String duplicates(ObjectName table, Index key) {
        if (!key.isUnique() || !key.isPlain()) {
            return "";
        }
        String columns = list("", key.columns(), "", ", ");
        return "SELECT " + columns + " FROM " + table.sql(syntax) + " WHERE "
                + list("", key.columns(), " IS NOT NULL", " AND ") + " GROUP BY " + columns + " HAVING COUNT(*) > 1";
    }

    /** It gives the child's own key first, by which the user finds the row. */
    String orphans(
            ObjectName child, List<String> key, List<String> columns, ObjectName parent, List<String> parentColumns) {
        String match = IntStream.range(0, columns.size())
                .mapToObj(index ->
                        "p." + syntax.quote(parentColumns.get(index)) + " = c." + syntax.quote(columns.get(index)))
                .collect(joining(" AND "));
        return "SELECT "
                + list(
                        "c.",
                        Stream.concat(key.stream(), columns.stream()).distinct().toList(),
                        "",
                        ", ")
                + " FROM " + child.sql(syntax) + " c WHERE " + list("c.", columns, " IS NOT NULL", " AND ")
                + " AND NOT EXISTS (SELECT 1 FROM " + parent.sql(syntax) + " p WHERE " + match + ")";
    }

    private String list(String before, List<String> columns, String after, String between) {
        return columns.stream()
                .map(column -> before + syntax.quote(column) + after)
                .collect(joining(between));
    }
}
