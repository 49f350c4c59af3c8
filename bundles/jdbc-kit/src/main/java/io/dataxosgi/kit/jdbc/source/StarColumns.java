package io.dataxosgi.kit.jdbc.source;

import static io.dataxosgi.kit.jdbc.catalog.Column.names;

import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a reader's {@code *} stands for. Values travel by position, so it must mean the same in all sources of one target. */
final class StarColumns {

    private final boolean takesEveryColumn;
    private final boolean sharesTarget;

    /** The first source with each set of names, and with each number of columns. */
    private final Map<Set<String>, Schema> byNames = new HashMap<>();

    private final Map<Integer, Schema> byWidth = new HashMap<>();
    private final Map<String, Schema> byWhole = new HashMap<>();

    /** The rows of a mirror's log have all columns, and each names its table. */
    StarColumns(Traits writer, boolean mirrors) {
        takesEveryColumn = mirrors || (writer.takesAllColumns() && writer.matchesByName());
        sharesTarget = !mirrors && !writer.hasTargetPerTable();
    }

    /** The source, with its columns spelled out if the database's own {@code *} would not do. */
    JdbcSource settle(JdbcSource source, Schema schema, Session session) throws SQLException {
        if (!(source instanceof JdbcSource.Table table)) {
            if (SqlText.selectsStar(source.sql(""))) {
                Schema first = firstLike(schema);
                if (TableNames.isShifted(names(first), names(schema))) {
                    throw differ(source.place(), first, schema, "name the columns in each query");
                }
            }
            return source;
        }
        if (!ReaderParameters.columns(table.config()).equals(List.of("*"))) {
            return table;
        }
        List<String> all =
                takesEveryColumn ? table.dialect().catalog().withInvisible(session, table.name()) : List.of();
        JdbcSource.Table whole = all.isEmpty() ? table : selecting(table, all, session);
        if (!sharesTarget) {
            return whole;
        }
        Schema own = all.isEmpty() ? schema : whole.describe(session);
        return aligned(whole, own, firstLike(own), session);
    }

    /** The partitions of a table may each have its columns in another order. */
    JdbcSource.Table asPartOf(String whole, JdbcSource.Table table, Schema schema, Session session) {
        return aligned(table, schema, byWhole.computeIfAbsent(whole, added -> schema), session);
    }

    private JdbcSource.Table aligned(JdbcSource.Table table, Schema schema, Schema first, Session session) {
        if (!TableNames.isShifted(names(first), names(schema))) {
            return table;
        }
        List<String> own = TableNames.folded(names(schema));
        List<String> wanted = TableNames.folded(names(first));
        if (!isReordering(wanted, own)) {
            String wayOut = "list the columns, or write each table to one of its own, such as ods_{table}";
            throw differ(table.config().place(ReaderParameters.COLUMN), first, schema, wayOut);
        }
        return selecting(
                table, wanted.stream().map(own::indexOf).map(names(schema)::get).toList(), session);
    }

    private Schema firstLike(Schema schema) {
        Schema sameWidth = byWidth.computeIfAbsent(schema.columns().size(), width -> schema);
        Schema sameNames = byNames.putIfAbsent(Set.copyOf(TableNames.folded(names(schema))), schema);
        return sameNames == null ? sameWidth : sameNames;
    }

    private static boolean isReordering(List<String> one, List<String> two) {
        Set<String> names = Set.copyOf(one);
        return !one.equals(two) && names.size() == one.size() && one.size() == two.size() && two.containsAll(one);
    }

    private static JobException differ(String place, Schema first, Schema other, String wayOut) {
        return new JobException(place + ": * is " + names(first) + " in " + first.table() + " and " + names(other)
                + " in " + other.table() + ", so values would change places; " + wayOut);
    }

    private static JdbcSource.Table selecting(JdbcSource.Table table, List<String> names, Session session) {
        return table.selecting(String.join(",", session.quote(names)));
    }
}
