package io.dataxosgi.kit.jdbc.migrate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.translate.Conversion;
import io.dataxosgi.kit.jdbc.translate.NameAllocator;
import io.dataxosgi.kit.jdbc.translate.Omissions;
import io.dataxosgi.kit.jdbc.translate.TypeOverrides;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The statements of a migration, given what the target has. Making it changes nothing. */
public final class MigrationPlan {
    private static final int MOST_NAMED = 20;

    /** Others may use these too, so they are neither in the way nor ever dropped. */
    private static final Set<String> SHARED = Set.of(Definition.SCHEMA, "extension");

    private final Config config;
    private final Database database;
    private final MigrationRoute route;
    private final DatabaseSchema target;
    private final Map<String, Definition> targetWholes;
    private final Omissions omissions = new Omissions();
    private final List<Definition> steps = new ArrayList<>();
    private final List<Definition> obsolete = new ArrayList<>();
    private final Set<ObjectName> created = new HashSet<>();

    /**
     * Fails if the migration must not start.
     *
     * @param own the ids of what this job has made in the target, and goes on with
     * @param abandoned the same for a load of it that this one replaces
     */
    public MigrationPlan(
            Database database,
            Session session,
            SchemaDdl ddl,
            MigrationRoute route,
            Predicate<String> own,
            Set<String> abandoned)
            throws SQLException {
        this.config = database.config();
        this.database = database;
        this.route = route;
        this.target = database.dialect().schemas().read(session);
        this.targetWholes = target.wholes();
        List<Definition> wanted = translate(session, ddl, route, target, omissions);
        checkNames(wanted, ddl);
        Set<String> kept = meetTarget(wanted, own, abandoned);
        Map<String, Definition> wholes = new DatabaseSchema(target.site(), wanted).wholes();
        Set<String> ids = new HashSet<>();
        wanted.stream()
                .filter(step ->
                        !kept.contains(requireNonNull(wholes.get(step.id())).id()) && ids.add(step.id()))
                .forEach(steps::add);
        for (Definition table : List.copyOf(steps)) {
            if (table.is(Definition.TABLE) && created.add(table.name())) {
                steps.add(new Definition(
                                "statistics",
                                table.name().sibling("on rows"),
                                Stage.STATISTICS,
                                ddl.statistics(table.name()))
                        .partOf(table.id()));
            }
        }
        steps.sort(Comparator.comparing(Definition::stage));
        refuseOmissions(config, omissions);
    }

    /** Takes some steps out, and tells of them with the omissions. */
    public void postpone(Predicate<Definition> later) {
        steps.stream().filter(later).forEach(step -> omissions.remark(step.id() + " is made at the cut-over"));
        steps.removeIf(later);
    }

    /** Fails if something is left out that the user has to agree to. */
    public static void refuseOmissions(Config config, Omissions omissions) {
        if (!omissions.guards().isEmpty() && !config.get(MigrationParameters.ALLOW_OMISSIONS)) {
            throw config.error(
                    MigrationParameters.ALLOW_OMISSIONS,
                    "these guard or produce data, and cannot be carried:" + listed(omissions.guards())
                            + "\nTo go on without them, add --allow-omissions (in a job, \"allowOmissions\": true). --plan shows all that is carried and left");
        }
    }

    /** All of the source's objects as the target would have them, whether it has them or not. */
    public static List<Definition> translate(
            Session session, SchemaDdl ddl, MigrationRoute route, DatabaseSchema target, Omissions omissions) {
        JobContext context = (JobContext) session.context();
        Config config = session.config();
        Map<String, Definition> targetWholes = target.wholes();
        if (context.sourceSchemas().isEmpty()) {
            throw config.error(
                    MigrationParameters.MIGRATE,
                    "a transformer does not say what columns it gives; use select, or one of the dx_ but dx_groovy");
        }
        Map<ObjectName, List<Schema.Column>> columns = new HashMap<>();
        context.sourceSchemas()
                .forEach(table -> columns.put(ObjectName.of(TableNames.parts(table.table())), table.columns()));
        NameAllocator names = new NameAllocator(ddl, omissions);
        Set<String> ours = route.source().definitions().stream()
                .filter(Definition::isRelation)
                .map(object -> Definition.idOf(object.kind(), route.renaming().relation(object.name())))
                .collect(toSet());
        for (Definition object : target.definitions()) {
            Definition whole = requireNonNull(targetWholes.get(object.id()));
            if (whole.isRelation()
                    && !whole.is("type")
                    && !ours.contains(whole.id())
                    && (object.isRelation() || ddl.sharesNames(object.kind()))) {
                names.reserve(object.name());
            }
        }
        TypeOverrides overrides = new TypeOverrides(MigrationParameters.pairs(config, MigrationParameters.TYPES));
        List<Definition> wanted = new Conversion(
                        route.source(), columns, ddl, route.renaming(), overrides, names, omissions)
                .definitions();
        if (!overrides.unused().isEmpty()) {
            throw config.error(
                    MigrationParameters.TYPES,
                    "no column is or has the type "
                            + overrides.unused().iterator().next()
                            + "; write table.column, or the type as the source spells it");
        }
        return wanted;
    }

    private void checkNames(List<Definition> wanted, SchemaDdl ddl) {
        Set<String> places = new HashSet<>();
        for (Definition object : wanted.stream().filter(Definition::isRelation).toList()) {
            if (!places.add(placeOf(object)) || !ddl.keeps(object.name().name())) {
                throw config.error(
                        MigrationParameters.RENAME,
                        (ddl.keeps(object.name().name())
                                        ? "two objects would be named "
                                        : "the target would cut the name ")
                                + object.name()
                                + "; give one another name with --rename, or leave it out with --exclude");
            }
        }
    }

    /** What two objects cannot both have. */
    private String placeOf(Definition object) {
        return target.site().folded(object.isRelation() ? object.name().toString() : object.id());
    }

    /** Settles what is dropped, and returns the ids of what need not be made. */
    private Set<String> meetTarget(List<Definition> wanted, Predicate<String> own, Set<String> abandoned) {
        Map<String, Definition> there = new HashMap<>();
        target.definitions().stream()
                .filter(MigrationPlan::standsAlone)
                .forEach(object -> there.put(placeOf(object), object));
        Map<String, Definition> inTheWay = new LinkedHashMap<>();
        Set<String> kept = new HashSet<>();
        for (Definition object : wanted) {
            Definition other = standsAlone(object) ? there.get(placeOf(object)) : null;
            if (other != null && SHARED.contains(object.kind())) {
                kept.add(object.id());
            } else if (other != null && !own.test(object.id()) && !abandoned.contains(other.id())) {
                inTheWay.put(object.id(), other);
            }
        }
        refuseSource(inTheWay.values());
        there.values().stream()
                .filter(object -> abandoned.contains(object.id()) && !SHARED.contains(object.kind()))
                .forEach(obsolete::add);
        switch (config.get(MigrationParameters.IF_EXISTS)) {
            case "append" -> kept.addAll(inTheWay.keySet());
            case "replace" -> obsolete.addAll(inTheWay.values());
            default -> {
                if (!inTheWay.isEmpty()) {
                    throw config.error(
                            MigrationParameters.IF_EXISTS,
                            database.location() + " has these already:"
                                    + listed(inTheWay.values().stream()
                                            .map(Definition::id)
                                            .toList())
                                    + "\nDrop them with --replace, or add the rows to its tables with --append (in a job, \"ifExists\")");
                }
            }
        }
        refuseToHarmOthers();
        return kept;
    }

    private static boolean standsAlone(Definition object) {
        return object.isRelation() || (object.owner().isEmpty() && !object.is(Definition.SETTING));
    }

    private void refuseSource(Collection<Definition> inTheWay) {
        Map<String, Definition> read = route.source().byId();
        if (route.source().site().identity().equals(target.site().identity())) {
            for (Definition object : inTheWay) {
                if (read.containsKey(object.id())
                        && (object.is(Definition.TABLE)
                                || !config.get(MigrationParameters.IF_EXISTS).equals("append"))) {
                    throw config.error(
                            MigrationParameters.MIGRATE,
                            "source and target are one database, and " + object.id()
                                    + " would take its own place; correct the target's address, or give --rename-schema");
                }
            }
        }
    }

    private void refuseToHarmOthers() {
        Set<String> going = obsolete.stream().map(Definition::id).collect(toSet());
        Predicate<String> goes = id -> going.contains(id)
                || (targetWholes.containsKey(id)
                        && going.contains(targetWholes.get(id).id()));
        List<String> harmed = new ArrayList<>();
        for (Definition object : target.definitions()) {
            if (!goes.test(object.id())) {
                object.needs().stream()
                        .filter(goes)
                        .findFirst()
                        .ifPresent(id -> harmed.add(object.id() + " needs " + id));
            } else if (object.is(Definition.TABLE) && !going.contains(object.id())) {
                harmed.add(object.id() + " is a partition of " + object.owner() + " that the source lacks");
            }
        }
        if (!harmed.isEmpty()) {
            throw config.error(
                    MigrationParameters.IF_EXISTS,
                    "nothing was dropped, as more would be lost in " + database.location() + ":" + listed(harmed)
                            + "\nDrop those yourself, or migrate them too");
        }
    }

    private static String listed(List<String> lines) {
        return lines.stream().limit(MOST_NAMED).map(line -> "\n  " + line).collect(joining())
                + (lines.size() > MOST_NAMED ? "\n  and " + (lines.size() - MOST_NAMED) + " more" : "");
    }

    /** What the target loses first. */
    public List<Definition> obsolete() {
        return obsolete;
    }

    /** By their stages. */
    public List<Definition> steps() {
        return steps;
    }

    public boolean creates(ObjectName table) {
        return created.contains(table);
    }

    /** What is left behind, or differs. */
    public List<String> omissions() {
        return omissions.lines();
    }

    /** All of it as a script. */
    public List<String> script() {
        List<String> lines = new ArrayList<>();
        obsolete.forEach(object -> object.removal().forEach(sql -> lines.add(sql + ";")));
        boolean loaded = false;
        for (Definition step : steps) {
            if (!loaded && step.stage() != Stage.TABLES) {
                lines.add("-- The rows are loaded here.");
                loaded = true;
            }
            step.statements().forEach(sql -> lines.add(sql.strip().replaceFirst(";$", "") + ";"));
        }
        omissions().forEach(line -> lines.add("-- " + line));
        return lines;
    }
}
