package io.dataxosgi.kit.jdbc.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.change.Cascade;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.row.Row;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does in the target what the source's foreign keys have done there without a word in the log. */
final class Cascades {
    /** A key by which one table refers to another, with the places of its columns in the parent's order. */
    private record Link(String child, List<Integer> columns, List<Integer> parentColumns, Cascade key) {}

    /** Gives a table that has none of its changes pending. */
    interface Tables {
        TargetTable settled(String table) throws SQLException;
    }

    private final Map<String, List<Link>> byParent = new HashMap<>();
    private final Statements statements;
    private final Tables tables;

    Cascades(Map<String, SourceTable> sources, Statements statements, Tables tables) {
        this.statements = statements;
        this.tables = tables;
        sources.forEach((child, table) -> table.cascades().stream()
                .filter(key -> sources.containsKey(key.parent()))
                .forEach(key -> {
                    List<String> own = Column.names(table.schema());
                    List<String> parents = Column.names(
                            requireNonNull(sources.get(key.parent())).schema());
                    List<Integer> parentColumns = key.parentColumns().stream()
                            .map(parents::indexOf)
                            .sorted()
                            .toList();
                    List<Integer> columns = parentColumns.stream()
                            .map(place -> own.indexOf(
                                    key.columns().get(key.parentColumns().indexOf(parents.get(place)))))
                            .toList();
                    byParent.computeIfAbsent(key.parent(), none -> new ArrayList<>())
                            .add(new Link(child, columns, parentColumns, key));
                }));
    }

    boolean hasChildren(String table) {
        return byParent.containsKey(table);
    }

    /** The values of a parent's row that each of its links refers to. */
    List<List<@Nullable Object>> referredTo(String table, TargetTable parent, Row row) {
        return linksTo(table).stream()
                .<List<@Nullable Object>>map(
                        link -> new ArrayList<>(parent.cells(link.parentColumns).of(row)))
                .toList();
    }

    /** Takes what {@link #referredTo} gave for a row before and after its change. There is no after for a delete. */
    void follow(String table, List<List<@Nullable Object>> before, @Nullable List<List<@Nullable Object>> after)
            throws SQLException {
        List<Link> links = linksTo(table);
        for (int at = 0; at < links.size(); at++) {
            follow(links.get(at), before.get(at), after == null ? null : after.get(at));
        }
    }

    private List<Link> linksTo(String table) {
        return byParent.getOrDefault(table, List.of());
    }

    private void follow(Link link, List<@Nullable Object> before, @Nullable List<@Nullable Object> after)
            throws SQLException {
        Cascade.Action action = after == null ? link.key.onDelete() : link.key.onUpdate();
        if (action == Cascade.Action.NONE
                || before.contains(null)
                || (after != null && Arrays.deepEquals(before.toArray(), after.toArray()))) {
            return;
        }
        TargetTable child = tables.settled(link.child);
        List<@Nullable Object> values =
                action == Cascade.Action.SET_NULL ? Collections.nCopies(before.size(), null) : after;
        String where = link.columns.stream()
                .map(place -> child.columnAt(place) + " = ?")
                .collect(joining(" AND ", " WHERE ", ""));
        Map<Link, List<List<@Nullable Object>>> onward = new LinkedHashMap<>();
        for (Link next : linksTo(link.child)) {
            if (values == null || !Collections.disjoint(next.parentColumns, link.columns)) {
                onward.put(next, read(child, next.parentColumns, where, link, before));
            }
        }
        PreparedStatement change = statements.of(
                values == null
                        ? "DELETE FROM " + child.alone() + where
                        : link.columns.stream()
                                .map(place -> child.columnAt(place) + " = ?")
                                .collect(joining(
                                        ", ",
                                        "UPDATE " + child.alone() + " SET ",
                                        child.keepingTimes(link.columns) + where)));
        bind(change, values == null ? 1 : bind(change, 1, child, link, values), child, link, before);
        change.executeUpdate();
        for (Map.Entry<Link, List<List<@Nullable Object>>> next : onward.entrySet()) {
            for (List<@Nullable Object> old : next.getValue()) {
                follow(
                        next.getKey(),
                        old,
                        values == null ? null : changed(old, next.getKey().parentColumns, link.columns, values));
            }
        }
    }

    private static List<@Nullable Object> changed(
            List<@Nullable Object> old, List<Integer> places, List<Integer> set, List<@Nullable Object> values) {
        List<@Nullable Object> changed = new ArrayList<>(old);
        for (int at = 0; at < places.size(); at++) {
            if (set.contains(places.get(at))) {
                changed.set(at, values.get(set.indexOf(places.get(at))));
            }
        }
        return changed;
    }

    private List<List<@Nullable Object>> read(
            TargetTable child, List<Integer> places, String where, Link link, List<@Nullable Object> parent)
            throws SQLException {
        PreparedStatement query = statements.of(places.stream()
                .map(child::columnAt)
                .collect(joining(", ", "SELECT ", " FROM " + child.alone() + where)));
        bind(query, 1, child, link, parent);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (ResultSet result = query.executeQuery()) {
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= places.size(); column++) {
                    Object value = result.getObject(column);
                    row.add(value instanceof byte[] || value instanceof Number ? value : result.getString(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static int bind(
            PreparedStatement statement, int first, TargetTable child, Link link, List<@Nullable Object> values)
            throws SQLException {
        for (int at = 0; at < values.size(); at++) {
            child.binderAt(link.columns.get(at)).bind(statement, first + at, values.get(at));
        }
        return first + values.size();
    }
}
