package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks a writer's tables, runs its SQL, and deals the tables to the tasks. */
final class WriteJob implements Writer.Job {
    static final String TABLE = "table";
    static final String COLUMNS = "columns";
    static final String TASKS = "tasks";

    private final Config config;
    private final List<Database> databases;
    private final List<Destination> destinations;
    private final JobContext context;
    /** The job's columns; after {@code *}, those of the first table once that has been seen. */
    private List<String> columns;

    private boolean repeatable = true;

    WriteJob(Config config, List<Database> databases, JobContext context) {
        this.config = config;
        this.databases = databases;
        this.context = context;
        destinations = databases.stream().flatMap(WriteJob::destinations).toList();
        columns = config.get(JdbcWriter.COLUMN);
        if (!allColumns()) {
            // An item may hold several names.
            checkWidth(
                    destinations.get(0),
                    TableNames.items(String.join(",", columns)).size());
        }
        forEach(Access.CHECK, (destination, session) -> {
            Script preSql = destination.script(JdbcWriter.PRE_SQL);
            if (destination.exists(session) ? preSql.mayReshapeTable() : preSql.mayCreateTable()) {
                repeatable = false;
            } else {
                check(destination, session);
            }
        });
    }

    @Override
    public Writer.Delivery delivery() {
        return repeatable ? Writer.Delivery.IDEMPOTENT : Writer.Delivery.DIRECT;
    }

    @Override
    public void preCheck() {
        forEach(Access.CHECK, (destination, session) -> {
            destination.script(JdbcWriter.PRE_SQL).probe(session);
            destination.script(JdbcWriter.POST_SQL).probe(session);
        });
    }

    /** With several tables this waits for {@link #split}, so that none is emptied for a job that cannot pair them. */
    @Override
    public void prepare() {
        if (destinations.size() == 1) {
            runPreSql();
        }
    }

    @Override
    public List<Split> split(List<Split> sources) {
        List<Destination> paired = pair(sources);
        if (destinations.size() > 1) {
            runPreSql();
        }
        return paired.stream()
                .map(destination -> Split.of(destination
                                .database()
                                .state()
                                .with(TABLE, destination.table())
                                .with(COLUMNS, columns)
                                .with(TASKS, sources.size()))
                        .inTable(destination.table())
                        .onResource(destination.database().resource()))
                .toList();
    }

    @Override
    public void post() {
        run(JdbcWriter.POST_SQL);
        for (Database database : databases) {
            List<String> tables = database.tables();
            String which = tables.size() == 1
                    ? "table " + tables.get(0)
                    : tables.size() + " tables, " + tables.get(0) + " to " + tables.get(tables.size() - 1) + ",";
            context.note("Rows are in " + which + " of " + database.location(context));
        }
    }

    private void runPreSql() {
        if (run(JdbcWriter.PRE_SQL)) {
            columns = config.get(JdbcWriter.COLUMN);
            forEach(Access.CHECK, this::check);
        }
    }

    private boolean run(Parameter<List<String>> script) {
        boolean any = !Database.nonBlank(config.get(script)).isEmpty();
        if (any) {
            forEach(
                    Access.CHANGE,
                    (destination, session) -> destination.script(script).run(session));
        }
        return any;
    }

    private void check(Destination destination, Session session) {
        Target target = destination.describe(session, columns);
        if (allColumns()) {
            columns = target.names();
        }
        checkWidth(destination, target.columns().size());
        destination.probe(session, target);
        try {
            repeatable = repeatable
                    && target.mode().action() != WriteMode.Action.INSERT
                    && everyRowHasKey(target, session.dialect().primaryKey(session, target.table()));
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "check the table's name");
        }
    }

    /** A row without a key would be added again by a second attempt. */
    private boolean everyRowHasKey(Target target, List<String> key) {
        List<String> names = target.columns().stream().map(Column::name).toList();
        List<Schema> sources = context.sourceSchemas();
        return !key.isEmpty()
                && names.containsAll(key)
                && key.stream().map(names::indexOf).allMatch(index -> {
                    Column column = target.columns().get(index);
                    return !(column.nullable() || column.automatic())
                            || (!sources.isEmpty()
                                    && sources.stream()
                                            .noneMatch(source ->
                                                    source.columns().get(index).nullable()));
                });
    }

    private void checkWidth(Destination destination, int width) {
        for (Schema source : context.sourceSchemas()) {
            if (source.columns().size() != width) {
                String name = source.table().isEmpty() ? context.peerName() : source.table();
                throw destination.wrongWidth(
                        "each row of " + name, source.columns().size(), width);
            }
        }
    }

    /** As in DataX, several tables pair with the reader's tasks; failing that, with the reader's tables. */
    private List<Destination> pair(List<Split> sources) {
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
                    .map(origin)
                    .map(origins::indexOf)
                    .map(destinations::get)
                    .toList();
        }
        throw config.error(
                JdbcWriter.CONNECTION,
                "names " + destinations.size() + " tables, but the reader has " + sources.size()
                        + " tasks; name one table, or one for each table, query or file that is read");
    }

    private boolean allColumns() {
        return columns.equals(List.of("*"));
    }

    private void forEach(Access access, BiConsumer<Destination, Session> action) {
        for (Database database : databases) {
            try (Session session = database.open(access, context)) {
                destinations(database).forEach(destination -> action.accept(destination, session));
            }
        }
    }

    private static Stream<Destination> destinations(Database database) {
        return database.tables().stream().map(table -> new Destination(database, table));
    }
}
