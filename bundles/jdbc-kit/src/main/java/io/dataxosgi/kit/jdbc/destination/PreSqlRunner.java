package io.dataxosgi.kit.jdbc.destination;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.catalog.DeleteGuard;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.Guarantee;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs {@code preSql} for the tables of one database. Tables that foreign keys link go children first, and are emptied
 * in one step. A TRUNCATE that has to run as a DELETE must still remove all of its table's rows, and no others.
 */
public final class PreSqlRunner {
    /**
     * One statement for one table.
     *
     * @param table the one that it empties and does nothing else to, or the empty string
     * @param staysTruncate whether it is a TRUNCATE that may run as one
     */
    private record Line(Script script, String sql, String table, boolean truncates, boolean staysTruncate) {
        boolean mustDelete() {
            return truncates && !staysTruncate;
        }

        boolean empties(String name) {
            return SqlText.empties(SqlText.words(sql).findFirst().orElse(""), name);
        }

        /** Without what only a DELETE or TRUNCATE takes. */
        String bareTable() {
            return table.replaceFirst("(?i)^only\\s+", "");
        }
    }

    private final Destinations destinations;
    private final List<Destination> tables;
    private final Session session;
    private final TableRules rules;
    private final DeleteGuard deletions;
    private final Map<Destination, List<Line>> lines = new LinkedHashMap<>();

    public PreSqlRunner(Destinations destinations, Database database, Session session) {
        this.destinations = destinations;
        this.session = session;
        tables = destinations.in(database);
        rules = database.dialect().rules();
        List<String> names =
                tables.stream().flatMap(table -> table.name().stream()).toList();
        deletions = new DeleteGuard(session, database.dialect().catalog(), rules, names);
        for (Destination table : tables) {
            Script script = destinations.preSql(table);
            Script asRun = session.context().guarantee() == Guarantee.ATOMIC ? script.forPublishing(tables) : script;
            List<Line> own = new ArrayList<>();
            for (int i = 0; i < script.statements().size(); i++) {
                String sql = script.statements().get(i);
                Optional<String> truncated = Script.truncated(sql);
                String emptied = truncated.or(() -> Script.whollyDeleted(sql)).orElse("");
                boolean stays =
                        truncated.isPresent() && sql.equals(asRun.statements().get(i));
                own.add(new Line(script, sql, emptied, truncated.isPresent(), stays));
            }
            lines.put(table, own);
        }
    }

    /** Refuses beforehand what would lose other rows or keep old ones, unless preSql may change the rules first. */
    void check() throws SQLException {
        List<Line> all = lines.values().stream().flatMap(List::stream).toList();
        if (all.stream().anyMatch(line -> Script.mayChangeRules(line.sql()))) {
            return;
        }
        for (Line line : all) {
            if (line.mustDelete()) {
                // Another statement may remove just the rows that refer to it.
                guard(
                        line,
                        child -> all.stream()
                                .anyMatch(other -> !other.equals(line) && SqlText.mentions(other.sql(), child)));
            }
        }
        for (Destination table : tables) {
            Script script = destinations.preSql(table);
            if (script.deletesFromTable() && rules.deletable(session, table.table()) == TableRules.Reach.NONE) {
                throw script.error("row security lets this user delete no row of " + table.table()
                        + ", so the old rows would stay; add a policy FOR DELETE");
            }
            if (WriterParameters.mode(session.config()).action() == WriteMode.Action.REPLACE
                    && rules.replacesByDeleting()
                    && !script.emptiesTable()) {
                checkReplace(table);
            }
        }
    }

    private void checkReplace(Destination table) throws SQLException {
        Optional<ForeignKey> key =
                deletions.inUse(table.table(), each -> each.changesChildren() && !isEmptied(each.child()));
        if (key.isPresent()) {
            throw table.error(
                    WriterParameters.WRITE_MODE,
                    "replace deletes the old row, and " + DeleteGuard.describe(key.get())
                            + "; keep them with \"writeMode\": \"update\"");
        }
    }

    public void run() throws SQLException {
        List<TableGraph.Group> groups = new ArrayList<>(TableGraph.parentsFirst(tables));
        Set<Destination> parents =
                groups.stream().flatMap(group -> group.parents().stream()).collect(toSet());
        groups.removeIf(group -> !group.circular()
                && group.parents().isEmpty()
                && !parents.contains(group.tables().get(0)));
        Collections.reverse(groups);
        Set<Destination> linked =
                groups.stream().flatMap(group -> group.tables().stream()).collect(toSet());
        for (Destination table : tables) {
            if (!linked.contains(table)) {
                run(linesOf(table));
            }
        }
        runLinked(groups);
    }

    /** Each script runs up to where it empties its table, and goes on once all are emptied. */
    private void runLinked(List<TableGraph.Group> groups) throws SQLException {
        Map<Destination, Line> emptying = new LinkedHashMap<>();
        for (TableGraph.Group group : groups) {
            for (Destination table : group.tables()) {
                firstEmptyings(table).stream()
                        .filter(line -> line.empties(table.table()))
                        .findFirst()
                        .ifPresent(line -> emptying.put(table, line));
            }
        }
        Set<String> together = emptying.values().stream().map(Line::sql).collect(toSet());
        List<Line> rest = new ArrayList<>();
        List<List<Line>> circles = new ArrayList<>();
        for (TableGraph.Group group : groups) {
            List<Line> circle = new ArrayList<>();
            for (Destination table : group.tables()) {
                List<Line> own = linesOf(table);
                Line line = emptying.get(table);
                if (line == null) {
                    run(own);
                    continue;
                }
                List<Line> first = firstEmptyings(table);
                int start = own.indexOf(first.get(0));
                run(own.subList(0, start));
                run(first.stream()
                        .filter(other -> !together.contains(other.sql()))
                        .toList());
                rest.addAll(own.subList(start + first.size(), own.size()));
                circle.add(line);
            }
            if (!circle.isEmpty()) {
                circles.add(circle);
            }
        }
        if (!circles.isEmpty()) {
            empty(circles, groups.stream().anyMatch(TableGraph.Group::circular));
        }
        run(rest);
    }

    private List<Line> firstEmptyings(Destination table) {
        return linesOf(table).stream()
                .dropWhile(line -> line.table().isEmpty())
                .takeWhile(line -> !line.table().isEmpty())
                .toList();
    }

    private void run(List<Line> some) throws SQLException {
        for (Line line : some) {
            if (line.mustDelete()) {
                empty(List.of(List.of(line)), false);
            } else {
                line.script().run(session, line.sql());
                if (Script.mayChangeRules(line.sql())) {
                    deletions.forget();
                }
            }
        }
    }

    /**
     * Empties tables that may refer to each other. No database truncates one of those by itself.
     *
     * @param circles children first
     */
    private void empty(List<List<Line>> circles, boolean circular) throws SQLException {
        List<Line> all = circles.stream().flatMap(List::stream).toList();
        Set<String> names = new HashSet<>();
        for (Line line : all) {
            rules.identify(session, line.bareTable()).ifPresent(names::add);
        }
        boolean closed = true;
        boolean unused = true;
        Set<Line> parents = new HashSet<>();
        for (Line line : all) {
            for (ForeignKey key : deletions.keysTo(line.bareTable())) {
                closed &= names.contains(key.child());
                parents.add(line);
            }
            unused &= deletions
                    .inUse(line.bareTable(), key -> !names.contains(key.child()))
                    .isEmpty();
        }
        Script first = all.get(0).script();
        if (closed && rules.truncatesTogether() && all.stream().allMatch(Line::staysTruncate)) {
            first.run(session, all.stream().map(Line::table).collect(joining(", ", "TRUNCATE TABLE ", "")));
            return;
        }
        // A suspension also spares the children that the user has no right to know of.
        Optional<TableRules.Suspension> suspension =
                unused && (circular || all.stream().anyMatch(Line::truncates))
                        ? rules.suspension(session)
                        : Optional.empty();
        Predicate<Line> converted =
                line -> line.mustDelete() || (line.truncates() && suspension.isEmpty() && parents.contains(line));
        for (Line line : all.stream().filter(converted).toList()) {
            guard(line, child -> names.contains(child) || isEmptied(child));
        }
        if (suspension.isPresent()) {
            suspension.get().around(session, same -> delete(circles, converted));
        } else {
            delete(circles, converted);
        }
    }

    private void delete(List<List<Line>> circles, Predicate<Line> converted) throws SQLException {
        for (List<Line> circle : circles) {
            List<String> statements = circle.stream()
                    .map(line -> line.truncates() && !converted.test(line) ? line.sql() : "DELETE FROM " + line.table())
                    .toList();
            Optional<String> joined = circle.size() > 1 ? rules.joined(statements) : Optional.empty();
            for (String sql : joined.map(List::of).orElse(statements)) {
                circle.get(0).script().run(session, sql);
            }
            for (Line line : circle) {
                if (converted.test(line) && session.hasRows(line.table())) {
                    throw line.script()
                            .error(asDelete(line)
                                    + "that left rows in it, as a trigger or a rule may; to load beside them,"
                                    + " write \"preSql\": [\"DELETE FROM @table\"]");
                }
            }
        }
    }

    private void guard(Line line, Predicate<String> emptied) throws SQLException {
        Optional<String> objection = deletions.objection(line.bareTable(), emptied);
        if (objection.isPresent()) {
            throw line.script().error(asDelete(line) + objection.get());
        }
    }

    private boolean isEmptied(String name) {
        return lines.values().stream().flatMap(List::stream).anyMatch(line -> line.empties(name));
    }

    private List<Line> linesOf(Destination table) {
        return lines.getOrDefault(table, List.of());
    }

    private static String asDelete(Line line) {
        return line.bareTable() + " has to be emptied by a DELETE, but ";
    }
}
