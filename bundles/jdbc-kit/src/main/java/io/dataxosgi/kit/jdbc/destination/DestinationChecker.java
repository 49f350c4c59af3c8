package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds out whether a writer's tables can take the job's rows, and what a second load would do to them. */
public final class DestinationChecker {
    private final Destinations destinations;
    private final Config config;
    private final WriteMode mode;
    private final JobContext context;
    /** Whether the job names the columns, in their order. */
    private final boolean listed;
    /** Unless they are matched by name, {@code *} means the columns of the first table that is seen. */
    private List<String> firstColumns = List.of();

    private boolean repeatable = true;
    private boolean absorbing = true;
    private boolean checked;

    public DestinationChecker(Destinations destinations, JobContext context) {
        this.destinations = destinations;
        this.context = context;
        config = destinations.config();
        mode = WriterParameters.mode(config);
        listed = !WriterParameters.isStar(config) && !WriterParameters.isByName(config);
        if (listed) {
            // An item may hold several names.
            int width = TableNames.items(String.join(",", config.get(WriterParameters.COLUMN)))
                    .size();
            destinations.all().forEach(destination -> checkWidth(destination, width, 0));
        }
    }

    public Destinations destinations() {
        return destinations;
    }

    /** Whether writing a row twice equals writing it once, in every table that has been checked. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Whether a table keeps one copy of a row that a later load gives it again. */
    public boolean isAbsorbing() {
        return mode.isUpsert() && absorbing;
    }

    /** Checks each table that preSql leaves in its shape, and returns whether that is all of them. */
    public boolean checkBeforePreSql() {
        List<Destination> later = new ArrayList<>();
        for (Database database : destinations.databases()) {
            database.with(Session.Purpose.CHECK, "cannot check what preSql removes", session -> {
                checkServer(database, session);
                destinations.in(database).stream()
                        .filter(destination -> !checkBeforePreSql(destination, session))
                        .forEach(later::add);
                new PreSqlRunner(destinations, database, session).check();
                session.release();
            });
        }
        repeatable &= later.isEmpty();
        checked = true;
        return later.isEmpty();
    }

    private boolean checkBeforePreSql(Destination destination, Session session) {
        Script preSql = destinations.preSql(destination);
        checkNotOwnSource(destination, preSql);
        if (destination.exists(session) ? preSql.mayReshapeTable() : preSql.mayCreateTable()) {
            destination.readKeys(session);
            absorbing = false;
            return false;
        }
        SchemaSync sync = new SchemaSync(destinations, destination);
        if (SchemaSync.isWanted(destinations) && !sync.definitions(session).isEmpty()) {
            destination.readKeys(session);
            repeatable = false;
            noteKey(destination, mode.isUpsert(), mode.isUpsert() && willHaveKey(destination, session));
        } else {
            check(destination, session);
        }
        return true;
    }

    public boolean isChecked() {
        return checked;
    }

    /** For the tables that were checked before the load had a guarantee. */
    public void checkRollbacks(Database database, Session session) throws SQLException {
        for (Destination destination : destinations.in(database)) {
            if (destination.target != null) {
                checkRollback(destination, session);
            }
        }
    }

    private void noteKey(Destination destination, boolean upsert, boolean absorbs) {
        absorbing &= absorbs;
        boolean needsKey = destinations.areFromTemplate() || !mode.key().isEmpty();
        if (upsert && !absorbs && needsKey && !destinations.isReplay() && !removesRows(destination)) {
            String wayOut = destinations.areFromTemplate()
                    ? "leave its source out with excludePattern"
                    : "write \"writeMode\": \"insert\"";
            throw config.error(
                    WriterParameters.WRITE_MODE,
                    destination.table() + " has no key to go by, so each run would add its rows again;"
                            + " give the target a key, or " + wayOut);
        }
    }

    private boolean removesRows(Destination destination) {
        Script preSql = destinations.preSql(destination);
        return preSql.emptiesTable() || preSql.deletesFromTable();
    }

    /** A new table gets the source's key, and one that gains columns keeps its own. */
    private boolean willHaveKey(Destination destination, Session session) {
        if (!destination.exists(session)) {
            return new SchemaSync(destinations, destination).sourceHasKey();
        }
        List<String> shared = new SchemaSync(destinations, destination).sharedColumns(session);
        if (shared.isEmpty()) {
            return false;
        }
        InsertTarget target = destination.describe(session, shared);
        try {
            return covers(target, destination.primaryKey(session))
                    || destination.dialect().writing().hasOtherKey(session, target);
        } catch (SQLException e) {
            throw destination.cannotLookUp(e);
        }
    }

    private static boolean covers(InsertTarget target, List<String> key) {
        return !key.isEmpty() && Column.names(target.columns()).containsAll(key);
    }

    /** Checks each table as it is now. */
    public void checkAll() {
        forgetColumns();
        destinations.forEach(Session.Purpose.CHECK, this::check);
    }

    /** For when preSql may have changed what {@code *} stands for. */
    public void forgetColumns() {
        firstColumns = List.of();
    }

    /** Looks up the columns that get rows, and notes them for the tasks. */
    public InsertTarget describe(Destination destination, Session session) {
        return describe(destination, session, listed);
    }

    /** The same, with the generated columns among them if they are wanted. */
    public InsertTarget describe(Destination destination, Session session, boolean withGenerated) {
        Dialect dialect = destination.dialect();
        List<Schema> sources = destinations.sourcesOf(destination);
        boolean byName = WriterParameters.isByName(config);
        boolean star = !listed && !byName;
        List<String> wanted = byName
                ? new SchemaSync(destinations, destination).columnsByName(session)
                : star && !firstColumns.isEmpty() && !destinations.areFromTemplate()
                        ? firstColumns
                        : config.get(WriterParameters.COLUMN);
        InsertTarget target = destination.describe(session, wanted);
        firstColumns = firstColumns.isEmpty() ? target.names() : firstColumns;
        try {
            target = withGenerated ? target : target.without(dialect.rules().generatedColumns(session, target.table()));
            destination.target = target;
            checkWidth(destination, target.columns().size(), target.leftOut().size());
            for (Schema source : sources) {
                checkZones(source, target, dialect.types());
                if (star && context.peerTraits().takesAllColumns()) {
                    checkOrder(source, target);
                }
            }
            List<String> filling = dialect.writing().fillingNulls(session, target);
            boolean foreign = !destination.database().isSameProduct();
            destination.facts = ColumnFacts.of(target, dialect.types(), filling, sources, foreign);
        } catch (SQLException e) {
            throw destination.cannotLookUp(e);
        }
        for (int i = 0; i < target.columns().size(); i++) {
            context.rounding(i, target.columns().get(i).name());
        }
        return ColumnFacts.tell(destination.facts, target);
    }

    public InsertTarget check(Destination destination, Session session) {
        InsertTarget target = describe(destination, session);
        try {
            destination.dialect().writing().probeInsert(session, target);
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "check column and writeMode against the table");
        }
        destination.readKeys(session);
        try {
            destination.checkSequences(session, target);
            if (context.guarantee() != Guarantee.NONE) {
                checkRollback(destination, session);
            }
            boolean upsert = target.mode().isUpsert();
            List<String> key = upsert ? destination.primaryKey(session) : List.of();
            boolean keyed = covers(target, key);
            repeatable = repeatable && keyed && everyRowHasKey(destination, target, key);
            boolean absorbs =
                    upsert && (keyed || destination.dialect().writing().hasOtherKey(session, target));
            noteKey(destination, upsert, absorbs);
        } catch (SQLException e) {
            throw destination.cannotLookUp(e);
        }
        return target;
    }

    /** Tells what would be created. Scripts may need that, so they are probed only where nothing is missing. */
    public void preCheck() {
        for (Destination destination : destinations.all()) {
            if (destination.target != null) {
                TypeMappings types = destination.dialect().types();
                NarrowColumns.warn(types, destination.target, destinations.sourcesOf(destination), context);
            }
        }
        List<String> definitions = SchemaSync.definitions(destinations);
        definitions.forEach(sql -> context.note(sql + ";"));
        if (definitions.isEmpty()) {
            probeScripts();
        }
    }

    private void probeScripts() {

        destinations.forEach(Session.Purpose.CHECK, (destination, session) -> {
            Script preSql = Script.of(destination, WriterParameters.PRE_SQL);
            boolean publishes = context.guarantee() == Guarantee.ATOMIC;
            (publishes ? preSql.forPublishing(destinations.all()) : preSql).probe(session);
            Script.of(destination, WriterParameters.POST_SQL).probe(session);
        });
    }

    /** A row without a key would be added again by a second attempt. */
    private boolean everyRowHasKey(Destination destination, InsertTarget target, List<String> key) {
        List<String> names = Column.names(target.columns());
        List<Schema> sources = destinations.sourcesOf(destination);
        return key.stream().map(names::indexOf).allMatch(index -> {
            Column column = target.columns().get(index);
            Predicate<Schema> givesNull =
                    source -> target.written(source.columns()).get(index).nullable();
            return !(column.nullable() || column.automatic())
                    || (!sources.isEmpty() && sources.stream().noneMatch(givesNull));
        });
    }

    private void checkWidth(Destination destination, int width, int generated) {
        for (Schema source : destinations.sourcesOf(destination)) {
            if (source.columns().size() != width && source.columns().size() != width + generated) {
                String name = source.table().isEmpty() ? context.peerName() : source.table();
                throw destination.wrongWidth(
                        "each row of " + name, source.columns().size(), width);
            }
        }
    }

    /** Refuses a server that cannot serve this writer. */
    private void checkServer(Database database, Session session) {
        List<String> scripts = new ArrayList<>();
        if (!destinations.isReplay()) {
            scripts.addAll(config.get(WriterParameters.PRE_SQL));
            scripts.addAll(config.get(WriterParameters.POST_SQL));
        }
        try {
            database.dialect().writing().checkServer(session, mode, scripts);
        } catch (SQLException e) {
            throw database.failure("cannot write to " + database.location(), e, "nothing was changed");
        }
    }

    /**
     * Refuses a job that would empty the very table that it reads. In doubt, a table is another one. An atomic load has read
     * its rows before preSql runs, and a longer script may fill the table again.
     */
    private void checkNotOwnSource(Destination destination, Script preSql) {
        if (context.guarantee() != Guarantee.ATOMIC
                && preSql.emptiesTable()
                && preSql.statements().stream().flatMap(SqlText::words).count() == 1
                && destinations.sourcesOf(destination).stream()
                        .anyMatch(source -> source.table().equals(destination.table()))
                && context.peerTraits().login().equals(destination.database().login())) {
            throw config.error(
                    WriterParameters.PRE_SQL,
                    "it empties " + destination.table()
                            + ", which is also the table that the job reads, so all rows would be lost;"
                            + " correct the writer's jdbcUrl or table, or add \"guarantee\": \"atomic\" to job.setting");
        }
    }

    private static void checkRollback(Destination destination, Session session) throws SQLException {
        if (!destination.rollsBack(session)) {
            throw destination.error("a rollback may not restore " + destination.table()
                    + ", so no guarantee can be given; write to a table of a transactional engine, not to a view");
        }
    }

    /** Fails if one of a source's columns needs a time zone on its way, and the job names none. */
    private void checkZones(Schema source, InsertTarget target, TypeMappings types) {
        List<Schema.Column> cells = target.written(source.columns());
        for (int i = 0; i < target.columns().size(); i++) {
            Column column = target.columns().get(i);
            Kind to = types.kind(column);
            // No date is turned into a number, and a column of loose type keeps a number as it is.
            if (to != Kind.LONG && (cells.get(i).kind() != Kind.LONG || types.hasStrictTypes())) {
                context.checkZone(cells.get(i), to, target.table() + "." + column.name());
            }
        }
    }

    /** Refuses to write a source's {@code *} into a table's, if a name of both stands at different positions. */
    private void checkOrder(Schema source, InsertTarget target) {
        List<String> given = Column.names(source);
        List<String> wanted = Column.names(target.columns());
        if (TableNames.isShifted(target.written(given), wanted)) {
            throw config.error(
                    WriterParameters.COLUMN,
                    "the source has the columns " + given + " and " + target.table() + " has " + wanted
                            + ", so values would change places; set \"byName\": true, or list the columns");
        }
    }
}
