package io.dataxosgi.kit.jdbc.source;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Entries;
import io.dataxosgi.kit.jdbc.config.TableTemplate;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a reader's {@code *} stands for. Values travel by position, so it must mean the same in all sources of one target. */
public final class StarColumns {
    private static final Pattern SELECTS_STAR = Pattern.compile("(?is)\\s*select\\s+(\\w+\\.)?\\*.*");

    private final boolean takesEveryColumn;
    private final boolean sharesTarget;

    /** The first source with each set of names, and with each number of columns. */
    private final Map<Set<String>, Schema> byNames = new HashMap<>();

    private final Map<Integer, Schema> byWidth = new HashMap<>();

    StarColumns(Config writer) {
        Map<String, Object> values = writer.values();
        takesEveryColumn = isStar(writer) && SchemaSync.isByName(writer);
        sharesTarget = !TableTemplate.isOne(values.toString());
    }

    /** For any plugin's parameters, whatever it means by {@code column}. */
    private static boolean isStar(Config config) {
        Object column = config.values().get("column");
        return "*".equals(column) || List.of("*").equals(column);
    }

    /** The source, with its columns spelled out if the database's own {@code *} would not do. */
    JdbcSource settle(JdbcSource source, Schema schema, Session session) throws SQLException {
        if (!(source instanceof JdbcSource.Table table)) {
            if (SELECTS_STAR.matcher(source.sql("")).matches()) {
                Schema first = firstLike(schema);
                if (isShifted(first, schema)) {
                    throw differ(source.place(), first, schema, "name the columns in each query");
                }
            }
            return source;
        }
        if (!isStar(table.database().config())) {
            return table;
        }
        List<String> all = takesEveryColumn ? session.dialect().withInvisible(session, table.name()) : List.of();
        JdbcSource.Table whole = all.isEmpty() ? table : selecting(table, all, session);
        return sharesTarget ? aligned(whole, all.isEmpty() ? schema : whole.describe(session), session) : whole;
    }

    private JdbcSource.Table aligned(JdbcSource.Table table, Schema schema, Session session) {
        Schema first = firstLike(schema);
        if (!isShifted(first, schema)) {
            return table;
        }
        List<String> own = folded(names(schema));
        if (!isReordering(folded(names(first)), own)) {
            throw differ(
                    table.database().config().place(JdbcReader.COLUMN),
                    first,
                    schema,
                    "list the columns, or write each table to one of its own, such as ods_{table}");
        }
        return selecting(
                table,
                folded(names(first)).stream()
                        .map(name -> schema.columns().get(own.indexOf(name)).name())
                        .toList(),
                session);
    }

    private Schema firstLike(Schema schema) {
        Schema sameWidth = byWidth.computeIfAbsent(schema.columns().size(), width -> schema);
        Schema sameNames = byNames.putIfAbsent(Set.copyOf(folded(names(schema))), schema);
        return sameNames == null ? sameWidth : sameNames;
    }

    /**
     * Refuses to write a source's {@code *} into a table's, if a name of both stands at different positions.
     *
     * @param reader its parameters
     */
    public static void checkOrder(Config reader, List<Schema> sources, Config writer, InsertTarget target) {
        if (!takesStar(reader) || !isStar(writer) || SchemaSync.isByName(writer)) {
            return;
        }
        List<String> wanted = target.columns().stream().map(Column::name).toList();
        for (Schema source : sources) {
            if (isShifted(target.written(names(source)), wanted)) {
                throw writer.error(
                        JdbcWriter.COLUMN,
                        "the source has the columns " + names(source) + " and " + target.table() + " has " + wanted
                                + ", so values would change places; set \"byName\": true, or list the columns");
            }
        }
    }

    private static boolean takesStar(Config reader) {
        List<String> queries = Entries.of(reader.values(), JdbcReader.QUERY_SQL);
        return queries.isEmpty() ? isStar(reader) : queries.stream().allMatch(SELECTS_STAR.asMatchPredicate());
    }

    private static boolean isShifted(Schema first, Schema other) {
        return isShifted(names(first), names(other));
    }

    /** Whether a name of both stands at different positions. */
    private static boolean isShifted(List<String> first, List<String> other) {
        List<String> one = folded(first);
        List<String> two = folded(other);
        return IntStream.range(0, Math.min(one.size(), two.size()))
                .anyMatch(i -> !one.get(i).equals(two.get(i)) && two.contains(one.get(i)));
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
        return table.selecting(names.stream().map(session.dialect()::quote).collect(joining(",")));
    }

    static List<String> names(Schema schema) {
        return schema.columns().stream().map(Schema.Column::name).toList();
    }

    private static List<String> folded(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }
}
