package io.dataxosgi.kit.jdbc.write;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The first columns of a table of the writer's own, which store the values of a target's and have none of its constraints. */
public final class StagingColumns {

    /** Orders the rows: a task's id in the high bits, and a rising number in the rest. */
    public static final String ROW = "datax_row";

    private StagingColumns() {}

    /** The names of so many such columns. */
    public static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(StagingColumns::name).toList();
    }

    public static String name(int position) {
        return "datax_" + position;
    }

    /** Their definitions, from their types. */
    public static String definitions(List<String> types) {
        List<String> names = names(types.size());
        return IntStream.range(0, types.size())
                .mapToObj(i -> names.get(i) + " " + types.get(i))
                .collect(joining(", "));
    }

    /** The query for some rows of a staging table, in the order in which they were read. */
    public static String inOrder(Selection rows) {
        return rows.sql() + " ORDER BY " + ROW;
    }

    public static InsertTarget describe(Session session, Catalog catalog, String table) throws SQLException {
        List<Column> columns = catalog.describe(session, Selection.none("*", table));
        return new InsertTarget(
                table, columns, Column.names(columns), new WriteMode(WriteMode.Action.INSERT, List.of()));
    }
}
