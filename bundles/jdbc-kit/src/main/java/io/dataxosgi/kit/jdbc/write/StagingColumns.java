package io.dataxosgi.kit.jdbc.write;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** A table of the writer's own, whose first columns store the values of a target's and have none of its constraints. */
public final class StagingColumns {
    private StagingColumns() {}

    /** The names of so many such columns. */
    public static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(StagingColumns::name).toList();
    }

    public static String name(int position) {
        return "datax_" + position;
    }

    /** Their definitions, from {@link GuaranteeSupport#columnTypes}. */
    public static String definitions(List<String> types) {
        List<String> names = names(types.size());
        return IntStream.range(0, types.size())
                .mapToObj(i -> names.get(i) + " " + types.get(i))
                .collect(joining(", "));
    }

    public static InsertTarget describe(Session session, String table) throws SQLException {
        List<Column> columns = session.dialect().describe(session, "SELECT * FROM " + table + " WHERE 1 = 0");
        return new InsertTarget(
                table,
                columns,
                columns.stream().map(Column::name).toList(),
                new WriteMode(WriteMode.Action.INSERT, List.of()));
    }
}
