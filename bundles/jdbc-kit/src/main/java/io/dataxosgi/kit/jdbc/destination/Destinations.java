package io.dataxosgi.kit.jdbc.destination;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.TableTemplate;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.guarantee.SampleRow;
import io.dataxosgi.kit.jdbc.source.StarColumns;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A writer's tables: whether they can take the job's rows, and which rows each gets. */
public final class Destinations {
    private final Config config;
    private final List<Database> databases;
    private final List<Destination> destinations;
    private final JobContext context;
    private final boolean replay;
    /** For a {@link TableTemplate}, the destination of each of the reader's tables; else empty. */
    private final Map<String, Destination> bySource = new LinkedHashMap<>();
    /** The columns of the tables that have been seen. Unless matched by name, {@code *} means those of the first. */
    private final Map<Destination, List<String>> columns = new LinkedHashMap<>();

    private final Map<Destination, InsertTarget> targets = new HashMap<>();
    private final Map<Destination, List<ColumnFacts>> facts = new HashMap<>();
    private final TableGraph graph = new TableGraph();
    private final SequenceAdvancer sequences = new SequenceAdvancer();
    private boolean repeatable = true;
    private boolean absorbing = true;
    private boolean checked;

    /**
     * Chooses the databases.
     *
     * @param replay whether to leave out the scripts, and send rows to the tables that their splits name
     */
    public Destinations(Dialect dialect, Config config, JobContext context, boolean replay) {
        this.replay = replay;
        this.config = config;
        this.context = context;
        databases = Database.choose(dialect, config, config.get(JdbcWriter.CONNECTION), context);
        destinations = databases.get(0).tables().stream().anyMatch(TableTemplate::isOne)
                ? fillTemplate(databases.get(0))
                : databases.stream()
                        .flatMap(database -> database.tables().stream().map(table -> new Destination(database, table)))
                        .toList();
        List<String> listed = config.get(JdbcWriter.COLUMN);
        if (!listed.equals(List.of("*")) && !SchemaSync.isByName(config)) {
            // An item may hold several names.
            destinations.forEach(destination -> checkWidth(
                    destination, TableNames.items(String.join(",", listed)).size(), 0));
        }
    }

    private List<Destination> fillTemplate(Database database) {
        TableTemplate template = new TableTemplate(database.tables().get(0));
        Map<String, String> names = context.sourceTables();
        if (names.isEmpty() || names.containsValue("")) {
            throw database.entry()
                    .error(
                            Database.TABLE,
                            "{table} stands for each of the reader's tables, but " + context.peerName()
                                    + " reads none that has a name; write the table's name out");
        }
        try (Session session = database.open(SessionPurpose.CHECK, context)) {
            Dialect dialect = session.dialect();
            names.forEach((source, name) -> {
                if (!replay) {
                    bySource.put(source, new Destination(database, template.fill(dialect, name)));
                } else if (template.gives(dialect, source)) {
                    bySource.put(source, new Destination(database, source));
                }
            });
        }
        return bySource.values().stream().distinct().toList();
    }

    public List<Database> databases() {
        return databases;
    }

    public List<Destination> all() {
        return destinations;
    }

    public List<Destination> in(Database database) {
        return destinations.stream()
                .filter(destination -> destination.database().equals(database))
                .toList();
    }

    /** Whether writing a row twice equals writing it once, in every table that has been checked. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Whether a table keeps one copy of a row that a later load gives it again. */
    public boolean isAbsorbing() {
        return isUpsert() && absorbing;
    }

    /** Whether preSql empties every table. */
    public boolean areEmptied() {
        return destinations.stream()
                .allMatch(destination -> script(destination, JdbcWriter.PRE_SQL).emptiesTable());
    }

    /** True also of a table that this job does not write. */
    public boolean mayHold(String label, long rows) throws SQLException {
        Optional<Destination> found = find(label);
        return found.isEmpty() || found.get().mayHold(context, rows);
    }

    public boolean mayHoldAny(String label, List<SampleRow> samples) throws SQLException {
        Optional<Destination> found = find(label);
        return found.isEmpty() || found.get().mayHoldAny(context, samples);
    }

    public OptionalLong rowsToClear(String label) throws SQLException {
        Optional<Destination> found = find(label);
        return found.isEmpty()
                ? OptionalLong.empty()
                : script(found.get(), JdbcWriter.PRE_SQL).rowsToDelete(context);
    }

    private Optional<Destination> find(String label) {
        return destinations.stream()
                .filter(destination -> label(destination).equals(label))
                .findFirst();
    }

    /** Whether the order of rows with one key decides which stays, or tables pair with the reader's tasks. */
    public boolean needWholeSources() {
        return isUpsert() || (bySource.isEmpty() && destinations.size() > 1);
    }

    private boolean isUpsert() {
        return mode().action() != WriteMode.Action.INSERT;
    }

    WriteMode mode() {
        return WriteMode.parse(config.get(JdbcWriter.WRITE_MODE)).orElseThrow();
    }

    public TableGraph graph() {
        return graph;
    }

    public void advanceSequences() {
        sequences.advance(this, context);
    }

    /** The statements that would create the missing tables and columns. */
    List<String> definitions() {
        List<String> all = new ArrayList<>();
        if (shapes()) {
            forEach(
                    SessionPurpose.CHECK,
                    (destination, session) -> all.addAll(shaping(destination).definitions(session)));
        }
        return all;
    }

    /** Creates the missing tables and columns, and returns whether there were any. */
    public boolean shape() {
        List<String> done = new ArrayList<>();
        if (shapes()) {
            forEach(SessionPurpose.CHANGE, (destination, session) -> {
                List<String> statements = shaping(destination).definitions(session);
                statements.forEach(sql -> context.logger().log(Level.INFO, sql));
                new Script(destination, SchemaSync.CREATE_TABLE, statements).run(session);
                done.addAll(statements);
            });
        }
        return !done.isEmpty();
    }

    public boolean mayCreateTables() {
        return shapes() || has(JdbcWriter.PRE_SQL);
    }

    private boolean shapes() {
        return !replay && (config.get(SchemaSync.CREATE_TABLE) || config.get(SchemaSync.ADD_COLUMNS));
    }

    private SchemaSync shaping(Destination destination) {
        return new SchemaSync(destination, sourcesOf(destination), context);
    }

    private List<Schema> sourcesOf(Destination destination) {
        return context.sourceSchemas().stream()
                .filter(source -> bySource.isEmpty() || destination.equals(bySource.get(source.table())))
                .toList();
    }

    /** Checks each table that preSql leaves in its shape, and returns whether that is all of them. */
    public boolean checkBeforePreSql() {
        List<Destination> later = new ArrayList<>();
        for (Database database : databases) {
            database.withShared(SessionPurpose.CHECK, context, "cannot check what preSql removes", session -> {
                database.checkWriter(session, !replay);
                in(database).stream()
                        .filter(destination -> !checkBeforePreSql(destination, session))
                        .forEach(later::add);
                new PreSqlRunner(this, database, session, context.guarantee()).check();
            });
        }
        repeatable &= later.isEmpty();
        checked = true;
        return later.isEmpty();
    }

    public boolean isChecked() {
        return checked;
    }

    /** For the tables that were checked before the load had a guarantee. */
    public void checkRollbacks(Database database, Session session) throws SQLException {
        for (Destination destination : in(database)) {
            if (targets.containsKey(destination)) {
                destination.checkRollback(session);
            }
        }
    }

    private boolean checkBeforePreSql(Destination destination, Session session) {
        Script preSql = script(destination, JdbcWriter.PRE_SQL);
        OwnSource.check(preSql, sourcesOf(destination), context);
        if (destination.exists(session) ? preSql.mayReshapeTable() : preSql.mayCreateTable()) {
            graph.look(destination, session);
            absorbing = false;
            return false;
        }
        if (shapes() && !shaping(destination).definitions(session).isEmpty()) {
            graph.look(destination, session);
            repeatable = false;
            noteKey(destination, isUpsert(), isUpsert() && willHaveKey(destination, session));
        } else {
            check(destination, session);
        }
        return true;
    }

    private void noteKey(Destination destination, boolean upsert, boolean absorbs) {
        absorbing &= absorbs;
        boolean needsKey = !bySource.isEmpty() || !mode().key().isEmpty();
        if (upsert && !absorbs && needsKey && !replay && !removesRows(destination)) {
            throw config.error(
                    JdbcWriter.WRITE_MODE,
                    destination.table()
                            + " has no key to go by, so each run would add its rows again; give the target a key,"
                            + (bySource.isEmpty()
                                    ? " or write \"writeMode\": \"insert\""
                                    : " or leave its source out with excludePattern"));
        }
    }

    private boolean removesRows(Destination destination) {
        Script preSql = script(destination, JdbcWriter.PRE_SQL);
        return preSql.emptiesTable() || preSql.deletesFromTable();
    }

    /** A new table gets the source's key, and one that gains columns keeps its own. */
    private boolean willHaveKey(Destination destination, Session session) {
        if (!destination.exists(session)) {
            return shaping(destination).sourceHasKey();
        }
        List<String> shared = shaping(destination).sharedColumns(session);
        if (shared.isEmpty()) {
            return false;
        }
        InsertTarget target = destination.describe(session, shared);
        try {
            return covers(target, session.dialect().primaryKey(session, target.table()))
                    || session.dialect().hasOtherKey(session, target);
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "check the table's name");
        }
    }

    private static boolean covers(InsertTarget target, List<String> key) {
        return !key.isEmpty()
                && target.columns().stream().map(Column::name).toList().containsAll(key);
    }

    /** Checks each table as it is now. */
    public void checkAll() {
        forgetColumns();
        forEach(SessionPurpose.CHECK, this::check);
    }

    /** For when preSql may have changed what {@code *} stands for. */
    public void forgetColumns() {
        columns.clear();
    }

    public InsertTarget describe(Destination destination, Session session) {
        InsertTarget whole = destination.describe(session, wanted(destination, session));
        columns.put(destination, whole.names());
        boolean listed = !config.get(JdbcWriter.COLUMN).equals(List.of("*")) && !SchemaSync.isByName(config);
        InsertTarget target = listed ? whole : destination.withoutGenerated(session, whole);
        targets.put(destination, target);
        checkWidth(destination, target.columns().size(), target.leftOut().size());
        sourcesOf(destination).forEach(source -> target.checkZones(source, session));
        StarColumns.checkOrder(context.peerConfig(), sourcesOf(destination), config, target);
        List<ColumnFacts> known = destination.facts(session, target, sourcesOf(destination), context.peerName());
        facts.put(destination, known);
        for (int i = 0; i < target.columns().size(); i++) {
            context.rounding(i, target.columns().get(i).name());
        }
        return target.knowing(known);
    }

    private List<String> wanted(Destination destination, Session session) {
        List<String> listed = config.get(JdbcWriter.COLUMN);
        if (SchemaSync.isByName(config)) {
            return shaping(destination).columnsByName(session);
        }
        return listed.equals(List.of("*")) && bySource.isEmpty()
                ? columns.values().stream().findFirst().orElse(listed)
                : listed;
    }

    public InsertTarget check(Destination destination, Session session) {
        InsertTarget target = describe(destination, session);
        destination.probe(session, target);
        graph.look(destination, session);
        try {
            sequences.check(destination, session, target);
            if (context.guarantee() != Guarantee.NONE) {
                destination.checkRollback(session);
            }
            boolean upsert = target.mode().action() != WriteMode.Action.INSERT;
            List<String> key = upsert ? session.dialect().primaryKey(session, target.table()) : List.of();
            boolean keyed = covers(target, key);
            repeatable = repeatable && keyed && everyRowHasKey(destination, target, key);
            noteKey(destination, upsert, upsert && (keyed || session.dialect().hasOtherKey(session, target)));
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "check the table's name");
        }
        return target;
    }

    /** Tells what would be created. Scripts may need that, so they are probed only where nothing is missing. */
    public void preCheck() {
        forEach(
                SessionPurpose.CHECK,
                (destination, session) -> Optional.ofNullable(targets.get(destination))
                        .ifPresent(
                                target -> NarrowColumns.warn(session.dialect(), target, sourcesOf(destination), context)));
        List<String> definitions = definitions();
        definitions.forEach(sql -> context.note(sql + ";"));
        if (definitions.isEmpty()) {
            probeScripts();
        }
    }

    private void probeScripts() {
        List<String> tables = destinations.stream().map(Destination::table).toList();
        forEach(SessionPurpose.CHECK, (destination, session) -> {
            Script preSql = destination.script(JdbcWriter.PRE_SQL);
            boolean publishes = context.guarantee() == Guarantee.ATOMIC;
            (publishes ? preSql.forPublishing(session.safeguards(), tables) : preSql).probe(session);
            destination.script(JdbcWriter.POST_SQL).probe(session);
        });
    }

    public void runPostSql() {
        if (has(JdbcWriter.POST_SQL)) {
            forEach(
                    SessionPurpose.CHANGE,
                    (destination, session) ->
                            destination.script(JdbcWriter.POST_SQL).run(session));
        }
    }

    public boolean has(Parameter<List<String>> script) {
        return !replay && !Database.nonBlank(config.get(script)).isEmpty();
    }

    public Script script(Destination destination, Parameter<List<String>> parameter) {
        return replay ? new Script(destination, parameter, List.of()) : destination.script(parameter);
    }

    /** Tells the user where the rows went. */
    public void note() {
        for (Database database : databases) {
            List<String> tables = in(database).stream().map(Destination::table).toList();
            String which = tables.size() == 1
                    ? "table " + tables.get(0)
                    : tables.size() + " tables, " + tables.get(0) + " to " + tables.get(tables.size() - 1) + ",";
            context.note("Rows are in " + which + " of " + database.location(context));
        }
    }

    /**
     * The tasks' splits.
     *
     * @param staging names the table that takes a destination's rows first, or gives the empty string
     */
    public List<Split> splits(List<Destination> paired, Function<Destination, String> staging) {
        return paired.stream()
                .map(destination -> Split.of(new WriterSplit(
                                        destination,
                                        requireNonNull(targets.get(destination)).names(),
                                        requireNonNull(targets.get(destination)).leftOut(),
                                        requireNonNull(facts.get(destination)),
                                        paired.size(),
                                        staging.apply(destination))
                                .state())
                        .inTable(label(destination))
                        .onResource(destination.database().resource()))
                .toList();
    }

    /** Tells a table from one of the same name in another database. */
    public String label(Destination destination) {
        return (databases.size() == 1 ? "" : destination.database().resource() + ".") + destination.table();
    }

    public Destination labelled(String label) {
        return destinations.stream()
                .filter(destination -> label.isEmpty()
                        ? destinations.size() == 1
                        : label(destination).equals(label))
                .findFirst()
                .orElseThrow(() -> config.error(
                        JdbcWriter.CONNECTION,
                        "does not name the table \"" + label
                                + "\" that rows are for; give the job that rejected them, or correct their \"table\""));
    }

    /** A row without a key would be added again by a second attempt. */
    private boolean everyRowHasKey(Destination destination, InsertTarget target, List<String> key) {
        List<String> names = target.columns().stream().map(Column::name).toList();
        List<Schema> sources = sourcesOf(destination);
        return key.stream().map(names::indexOf).allMatch(index -> {
            Column column = target.columns().get(index);
            return !(column.nullable() || column.automatic())
                    || (!sources.isEmpty()
                            && sources.stream()
                                    .noneMatch(source -> target.written(source.columns())
                                            .get(index)
                                            .nullable()));
        });
    }

    private void checkWidth(Destination destination, int width, int generated) {
        for (Schema source : sourcesOf(destination)) {
            if (source.columns().size() != width && source.columns().size() != width + generated) {
                String name = source.table().isEmpty() ? context.peerName() : source.table();
                throw destination.wrongWidth(
                        "each row of " + name, source.columns().size(), width);
            }
        }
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
        return Pairing.inOrder(sources, destinations, config);
    }

    public void forEach(SessionPurpose access, BiConsumer<Destination, Session> action) {
        for (Database database : databases) {
            try (Session session = database.open(access, context)) {
                in(database).forEach(destination -> action.accept(destination, session));
            }
        }
    }
}
