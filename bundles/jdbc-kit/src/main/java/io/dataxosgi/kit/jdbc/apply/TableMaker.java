package io.dataxosgi.kit.jdbc.apply;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.migrate.MigrationPlan;
import io.dataxosgi.kit.jdbc.migrate.MigrationRoute;
import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.translate.Omissions;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives the target of a mirror the tables and columns that a migration of the source would have, as far as it lacks them. */
final class TableMaker {
    private static final Pattern NEXT_NUMBER = Pattern.compile("(?:RE)?START WITH (-?\\d+)");

    /** Between two servers of one kind, MySQL's counter stands in the statement of its table. */
    private static final Pattern NEXT_ID = Pattern.compile("\\n\\) ENGINE=\\w+ AUTO_INCREMENT=(\\d+)");

    private final Database database;
    private final Session session;
    private final SchemaDdl ddl;
    private final List<Definition> wanted;
    private final Map<String, Definition> wholes;
    private final Predicate<Definition> postponed;
    private DatabaseSchema target;

    /** Takes a session for changes of the schema, and what is not to be made before the cut-over. */
    TableMaker(Database database, Session session, MigrationRoute route, Predicate<Definition> postponed)
            throws SQLException {
        this.database = database;
        this.session = session;
        this.postponed = postponed;
        this.ddl = database.dialect().schemaDdl().orElseThrow().of(session);
        this.target = database.dialect().schemas().read(session);
        Omissions omissions = new Omissions();
        this.wanted = MigrationPlan.translate(session, ddl, route, target, omissions);
        MigrationPlan.refuseOmissions(database.config(), omissions);
        this.wholes = new DatabaseSchema(target.site(), wanted).wholes();
    }

    private static String idOf(String table) {
        return Definition.idOf(Definition.TABLE, ObjectName.of(TableNames.parts(table)));
    }

    /** The table that one is a partition of, or else itself. */
    String wholeOf(String table) {
        Definition whole = wholes.get(idOf(table));
        return whole == null ? table : whole.name().sql(session.syntax());
    }

    /** Fails if dropping some tables would take along what the source does not have. */
    void checkDropping(Set<String> tables) {
        Set<String> going = tables.stream().map(TableMaker::idOf).collect(toSet());
        Map<String, Definition> owners = target.wholes();
        for (Definition object : target.definitions()) {
            Predicate<String> goes = id ->
                    owners.containsKey(id) && going.contains(owners.get(id).id());
            if (!goes.test(object.id())
                    && !wholes.containsKey(object.id())
                    && !isPartOfWanted(object)
                    && object.needs().stream().anyMatch(goes)) {
                throw new JobException("a table of " + database.location() + " has to be made anew, and " + object.id()
                        + ", which the source lacks, needs it; drop that, and run the job again");
            }
        }
    }

    /** SQLite's foreign keys have no names, and stand in the statement of their table. */
    private boolean isPartOfWanted(Definition object) {
        return object.is(Definition.FOREIGN_KEY) && object.statements().isEmpty() && wholes.containsKey(object.owner());
    }

    /** Drops some tables, and makes them and others. Returns the steps that must wait for their rows. */
    List<Definition> make(Set<String> dropped, Set<String> made) throws SQLException {
        Map<String, Definition> before = target.byId();
        List<String> grants = new ArrayList<>();
        for (String table : dropped) {
            grants.addAll(database.dialect().applying().orElseThrow().grantsOn(session, table));
        }
        for (String table : dropped) {
            Definition old = before.get(idOf(table));
            run(old == null ? List.of() : old.removal());
        }
        if (!dropped.isEmpty()) {
            dropUnusedTypes(before.values().stream()
                    .filter(table ->
                            dropped.stream().anyMatch(name -> idOf(name).equals(table.id())))
                    .flatMap(table -> table.needs().stream())
                    .collect(toSet()));
        }
        Set<String> there = target.byId().keySet();
        Set<String> chosen = made.stream().map(TableMaker::idOf).collect(toCollection(HashSet::new));
        // Each comes after those that it needs.
        for (Definition object : wanted) {
            boolean lost = before.containsKey(object.id()) && !there.contains(object.id());
            if (lost
                    || chosen.contains(object.owner())
                    || (!object.isRelation() && object.needs().stream().anyMatch(chosen::contains))) {
                chosen.add(object.id());
            }
        }
        Set<String> needed = withPrerequisites(chosen, there);
        // A table that joins a partitioned one gets the indexes of that by itself.
        Set<String> inherited = wanted.stream()
                .filter(step ->
                        step.stage() == Stage.ATTACHMENTS && !step.needs().isEmpty() && there.containsAll(step.needs()))
                .flatMap(step -> Stream.of(step.id(), step.owner()))
                .collect(toSet());
        List<Definition> steps = wanted.stream()
                .filter(step -> !inherited.contains(step.id()))
                .filter(step -> needed.contains(step.id()) || chosen.contains(step.owner()))
                .filter(step -> (!there.contains(step.id()) || step.is(Definition.SETTING)) && !postponed.test(step))
                .sorted(Comparator.comparing(Definition::stage))
                .toList();
        session.connection().beginTransactions();
        for (Definition step : steps) {
            run(isLate(step) ? List.of() : step.statements());
        }
        session.connection().commit();
        session.connection().endTransactions();
        restore(
                grants,
                before.values().stream()
                        .filter(old -> !there.contains(old.id()) && !wholes.containsKey(old.id()))
                        .toList());
        return steps.stream().filter(TableMaker::isLate).toList();
    }

    /** Gives rebuilt tables the rights and the plain indexes that the target had added, as far as their columns are still there. */
    private void restore(List<String> grants, List<Definition> gone) throws SQLException {
        Stream<String> indexes = gone.stream()
                .filter(old -> old.is(Definition.INDEX))
                .flatMap(index -> index.statements().stream())
                .filter(sql -> !sql.matches("(?s)[^(]*\\bUNIQUE\\b.*"));
        for (String sql : Stream.concat(grants.stream(), indexes).toList()) {
            try {
                run(List.of(sql));
            } catch (SQLException e) {
                session.rethrowIfPassing(e);
                session.context()
                        .logger()
                        .log(Level.WARNING, "the rebuilt table goes without " + sql + ": " + e.getMessage());
            }
        }
    }

    /** An enum may have other members by now. */
    private void dropUnusedTypes(Set<String> ids) throws SQLException {
        List<Definition> left = database.dialect().schemas().read(session).definitions();
        for (Definition type : left) {
            if (type.is("type")
                    && ids.contains(type.id())
                    && wholes.containsKey(type.id())
                    && left.stream().noneMatch(other -> other.needs().contains(type.id()))) {
                run(type.removal());
            }
        }
        target = database.dialect().schemas().read(session);
    }

    private static boolean isLate(Definition step) {
        return step.stage().compareTo(Stage.FOREIGN_KEYS) >= 0;
    }

    private Set<String> withPrerequisites(Set<String> chosen, Set<String> there) {
        Set<String> all = new HashSet<>(chosen);
        for (int at = wanted.size() - 1; at >= 0; at--) {
            Definition object = wanted.get(at);
            if (all.contains(object.id())) {
                object.prerequisites().stream().filter(not(there::contains)).forEach(all::add);
                all.add(Definition.idOf(
                        Definition.SCHEMA, new ObjectName("", object.name().schema())));
            }
        }
        return all;
    }

    /** Adds the columns that a table lacks. They take null, as rows from before them may still be on their way. */
    void addColumns(String table, Predicate<String> isMissing) throws SQLException {
        Definition definition = wholes.get(idOf(table));
        Optional<String> creation = Stream.ofNullable(definition)
                .flatMap(whole -> whole.statements().stream())
                .filter(sql -> sql.startsWith("CREATE TABLE"))
                .findFirst();
        if (definition == null || creation.isEmpty()) {
            return;
        }
        SqlTokens sql = new SqlTokens(creation.get(), target.site().family());
        sql.upTo("(");
        for (SqlTokens column : sql.items()) {
            if (column.peek().isName()
                    && !column.peek().is("PRIMARY", "CONSTRAINT", "UNIQUE", "KEY", "CHECK", "FOREIGN")
                    && isMissing.test(column.peek().value())) {
                makeTypesOf(definition);
                addColumn(table, column);
            }
        }
    }

    private void makeTypesOf(Definition table) throws SQLException {
        Set<String> there = target.byId().keySet();
        Set<String> needed = withPrerequisites(Set.of(table.id()), there);
        for (Definition object : wanted) {
            if (needed.contains(object.id()) && !there.contains(object.id()) && !object.is(Definition.TABLE)) {
                run(object.statements());
                target = database.dialect().schemas().read(session);
            }
        }
    }

    private void addColumn(String table, SqlTokens column) throws SQLException {
        StringBuilder nullable = new StringBuilder();
        while (column.hasNext()) {
            nullable.append(column.upTo("NOT")).append(' ');
            if (column.accept("NOT")) {
                nullable.append(column.accept("NULL") ? "NULL " : "NOT ");
            }
        }
        TableDdl statements = database.dialect().ddl().orElseThrow();
        try {
            run(List.of(statements.addition(table, nullable.toString())));
        } catch (SQLException e) {
            session.rethrowIfPassing(e);
            // SQLite adds no column with a default that is not constant.
            run(List.of(
                    statements.addition(table, new SqlTokens(nullable.toString(), column.family()).upTo("DEFAULT"))));
        }
    }

    /** Makes the keys, triggers and sequences that are still missing, and moves each sequence to where the source's is. */
    void cutOver() throws SQLException {
        Set<String> there = target.byId().keySet();

        for (Definition step :
                wanted.stream().sorted(Comparator.comparing(Definition::stage)).toList()) {
            boolean missing = !there.contains(step.id())
                    && (postponed.test(step)
                            || Stream.of(Definition.FOREIGN_KEY, Definition.SEQUENCE, Definition.SCHEMA)
                                    .anyMatch(step::is));
            boolean position = step.is(Definition.SETTING) && step.name().name().matches("(?s)(position of|next) .*");
            if (missing
                    || position
                    || (step.is(Definition.SETTING) && step.name().name().equals("rows"))) {
                run(step.statements());
            } else if (step.is(Definition.SEQUENCE) && there.contains(step.id())) {
                Optional<MatchResult> next = NEXT_NUMBER
                        .matcher(String.join(" ", step.statements()))
                        .results()
                        .reduce((first, last) -> last);
                run(next
                        .map(number -> "ALTER SEQUENCE " + step.name().sql(session.syntax()) + " RESTART WITH "
                                + number.group(1))
                        .stream()
                        .toList());
            } else if (step.is(Definition.TABLE) && there.contains(step.id())) {
                Matcher next = NEXT_ID.matcher(String.join(" ", step.statements()));
                run(next.find() ? ddl.advance(step.name(), "", new BigInteger(next.group(1))) : List.of());
            }
        }
    }

    void run(List<String> statements) throws SQLException {
        run(session, statements);
    }

    static void run(Session session, List<String> statements) throws SQLException {
        for (String sql : statements) {
            session.context().logger().log(Level.INFO, sql);
            session.execute(sql);
        }
    }
}
