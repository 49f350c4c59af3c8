package io.dataxosgi.kit.jdbc.destination;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.TableTemplate;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.migrate.MigrationRoute;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A writer's tables, and which rows each gets. */
public final class Destinations {
    private final Config config;
    private final List<Database> databases = new ArrayList<>();
    private final List<Destination> destinations = new ArrayList<>();
    private final JobContext context;
    private final boolean replay;
    private @Nullable MigrationRoute route;

    /** Filled when first needed, so that a job with thousands of tables need not search them for each. */
    private final Map<String, Destination> byLabel = new HashMap<>();

    private final Map<Destination, List<Schema>> sources = new HashMap<>();
    /** For a {@link TableTemplate}, the destination of each of the reader's tables; else empty. */
    private final Map<String, Destination> bySource = new LinkedHashMap<>();

    /**
     * Chooses the databases: of each entry's URLs the first that works. A lone one is not tried, to save a login.
     *
     * @param replay whether to leave out the scripts, and send rows to the tables that their splits name
     */
    public Destinations(Dialect dialect, Config config, JobContext context, boolean replay) {
        this.replay = replay;
        this.config = config;
        this.context = context;
        List<Config> entries = config.get(WriterParameters.CONNECTION);
        for (int i = 0; i < entries.size(); i++) {
            if (Database.urls(entries.get(i)).size() == 1) {
                databases.add(Database.of(dialect, config, entries, i, 0, context));
            } else {
                Database.Opened first =
                        Database.openFirst(dialect, config, entries, i, Session.Purpose.CHECK, context, session -> {});
                first.session().close();
                databases.add(first.database());
            }
        }
        if (config.get(MigrationParameters.MIGRATE)) {
            destinations.addAll(follow(databases.get(0)));
            return;
        }
        if (databases.get(0).tables().stream().anyMatch(TableTemplate::isOne)) {
            destinations.addAll(fillTemplate(databases.get(0)));
            return;
        }
        for (Database database : databases) {
            Map<String, Destination> known = new HashMap<>();
            for (String table : database.tables()) {
                destinations.add(known.computeIfAbsent(table, name -> new Destination(database, name)));
            }
        }
    }

    private List<Destination> follow(Database database) {
        Map<ObjectName, Destination> known = new HashMap<>();
        database.with(Session.Purpose.CHECK, "cannot migrate to " + database.location(), session -> {
            Map<String, ObjectName> targets = new LinkedHashMap<>();
            if (replay) {
                context.sourceTables()
                        .keySet()
                        .forEach(table -> targets.put(table, ObjectName.of(TableNames.parts(table))));
            } else {
                route = MigrationRoute.of(database, session, context);
                targets.putAll(route.targets(context.sourceTables().keySet()));
            }
            targets.forEach((source, name) -> bySource.put(
                    source, known.computeIfAbsent(name, any -> new Destination(database, name.sql(session.syntax())))));
            session.release();
        });
        return bySource.values().stream().distinct().toList();
    }

    /** Only a migration has one. */
    public MigrationRoute route() {
        return requireNonNull(route);
    }

    private List<Destination> fillTemplate(Database database) {
        TableTemplate template = new TableTemplate(database.tables().get(0));
        Map<String, String> names = context.sourceTables();
        if (names.isEmpty() || names.containsValue("")) {
            String problem = "{table} stands for each of the reader's tables, but " + context.peerName()
                    + " reads none that has a name; write the table's name out";
            throw database.entry().error(Database.TABLE, problem);
        }
        try (Session session = database.open(Session.Purpose.CHECK)) {
            Map<String, Destination> known = new HashMap<>();
            names.forEach((source, name) -> {
                if (!replay || template.gives(session.syntax(), source)) {
                    String table = replay ? source : template.fill(session.syntax(), name);
                    bySource.put(source, known.computeIfAbsent(table, any -> new Destination(database, table)));
                }
            });
        }
        return bySource.values().stream().distinct().toList();
    }

    public List<Database> databases() {
        return databases;
    }

    /** The only one, wherever rows are staged. */
    public Database first() {
        return databases.get(0);
    }

    public List<Destination> all() {
        return destinations;
    }

    public List<Destination> in(Database database) {
        return destinations.stream()
                .filter(destination -> destination.database().equals(database))
                .toList();
    }

    public synchronized Optional<Destination> find(String label) {
        if (byLabel.isEmpty()) {
            destinations.forEach(destination -> byLabel.putIfAbsent(label(destination), destination));
        }
        return Optional.ofNullable(byLabel.get(label));
    }

    List<Schema> sourcesOf(Destination destination) {
        if (bySource.isEmpty()) {
            return context.sourceSchemas();
        }
        if (sources.isEmpty()) {
            context.sourceSchemas()
                    .forEach(source -> sources.computeIfAbsent(bySource.get(source.table()), any -> new ArrayList<>())
                            .add(source));
        }
        return sources.getOrDefault(destination, List.of());
    }

    public boolean has(Parameter<List<String>> script) {
        return !replay && !SqlText.nonBlank(config.get(script)).isEmpty();
    }

    public Script preSql(Destination destination) {
        return script(destination, WriterParameters.PRE_SQL);
    }

    public Script script(Destination destination, Parameter<List<String>> parameter) {
        return replay ? new Script(destination, parameter, List.of()) : Script.of(destination, parameter);
    }

    /**
     * The tasks' splits.
     *
     * @param staging names the table that takes a destination's rows first, or gives the empty string
     */
    public List<Split> splits(List<Destination> paired, Function<Destination, String> staging) {
        List<Split> splits = new ArrayList<>();
        for (Destination each : paired) {
            InsertTarget target = requireNonNull(each.target);
            WriterSplit split = new WriterSplit(
                    each, target.names(), target.leftOut(), each.facts, paired.size(), staging.apply(each));
            splits.add(Split.of(split.state())
                    .inTable(label(each))
                    .onResource(each.database().resource()));
        }
        return splits;
    }

    /** Tells a table from one of the same name in another database. */
    public String label(Destination destination) {
        return (databases.size() == 1 ? "" : destination.database().resource() + ".") + destination.table();
    }

    public Destination labelled(String label) {
        Optional<Destination> found =
                label.isEmpty() && destinations.size() == 1 ? Optional.of(destinations.get(0)) : find(label);
        return found.orElseThrow(() -> config.error(
                WriterParameters.CONNECTION,
                "does not name the table \"" + label
                        + "\" that rows are for; give the job that rejected them, or correct their \"table\""));
    }

    /** The table of each of the reader's tasks. */
    public List<Destination> pair(List<Split> sources) {
        if (replay) {
            return sources.stream().map(source -> labelled(source.table())).toList();
        }
        if (!bySource.isEmpty()) {
            return sources.stream()
                    .map(source -> requireNonNull(bySource.get(source.table()), source.table()))
                    .toList();
        }
        return pairInOrder(sources);
    }

    public void forEach(Session.Purpose purpose, BiConsumer<Destination, Session> action) {
        for (Database database : databases) {
            try (Session session = database.open(purpose)) {
                in(database).forEach(destination -> action.accept(destination, session));
            }
        }
    }

    /** As in DataX, several tables pair with the reader's tasks; failing that, with the reader's tables. */
    private List<Destination> pairInOrder(List<Split> sources) {
        if (destinations.size() == 1) {
            return Collections.nCopies(sources.size(), destinations.get(0));
        }
        Function<Split, List<String>> origin = source -> List.of(source.resource(), source.table());
        List<List<String>> origins = sources.stream().map(origin).distinct().toList();
        if (sources.size() == destinations.size()) {
            return destinations;
        }
        if (origins.size() == destinations.size()) {
            return sources.stream()
                    .map(source -> destinations.get(origins.indexOf(origin.apply(source))))
                    .toList();
        }
        throw config.error(
                WriterParameters.CONNECTION,
                "names " + destinations.size() + " tables, but the reader has " + sources.size()
                        + " tasks; name one table, or one for each table, query or file that is read");
    }

    public Config config() {
        return config;
    }

    boolean isReplay() {
        return replay;
    }

    /** Whether each of the reader's tables has one of its own. */
    public boolean areFromTemplate() {
        return !bySource.isEmpty();
    }
}
