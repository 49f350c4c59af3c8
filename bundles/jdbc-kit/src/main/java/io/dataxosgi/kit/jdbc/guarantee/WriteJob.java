package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.kit.jdbc.destination.Script;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Writer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a writer's job does under any guarantee. */
abstract class WriteJob implements Writer.Job {
    final DestinationChecker checker;
    final Destinations destinations;
    final JobContext context;
    /** Runs before the first change of a run, and gives what undoes it at the end. */
    final Callable<AutoCloseable> setUp;

    private @Nullable AutoCloseable tearDown;

    WriteJob(DestinationChecker checker, Callable<AutoCloseable> setUp, JobContext context) {
        this.checker = checker;
        this.setUp = setUp;
        this.context = context;
        destinations = checker.destinations();
    }

    @Override
    public final boolean absorbsRepeats() {
        return checker.isAbsorbing();
    }

    @Override
    public final boolean clearsTarget() {
        return destinations.all().stream().map(destinations::preSql).allMatch(Script::emptiesTable);
    }

    /** The order of rows with one key may decide which stays, or tables may pair with the reader's tasks. */
    @Override
    public final boolean needsWholeSources() {
        return WriterParameters.mode(destinations.config()).isUpsert()
                || (!destinations.areFromTemplate() && destinations.all().size() > 1);
    }

    @Override
    public void preCheck() {
        checker.preCheck();
    }

    /** True also of a table that this job does not write, or whose rows the user cannot all see. */
    @Override
    public boolean holdsAtLeast(String label, long rows) throws SQLException {
        Optional<Destination> found = destinations.find(label);
        if (found.isEmpty()) {
            return true;
        }
        Catalog catalog = found.get().dialect().catalog();
        String table = found.get().table();
        try (Session session = found.get().database().open(Session.Purpose.CHECK)) {
            try {
                catalog.describe(session, Selection.none("1", table));
            } catch (SQLException e) {
                session.rethrowIfPassing(e);
                return session.classify(e) == Fault.DENIED;
            }
            return rows == 0
                    || (rows == 1 ? session.hasRows(table) : session.number("SELECT COUNT(*) FROM " + table) >= rows)
                    || !catalog.showsAllRows(session, table);
        }
    }

    @Override
    public final OptionalLong rowsToClear(String label) throws SQLException {
        Optional<Destination> found = destinations.find(label);
        return found.isEmpty()
                ? OptionalLong.empty()
                : destinations.preSql(found.get()).rowsToDelete();
    }

    @Override
    public void prepare() throws Exception {
        tearDown = setUp.call();
    }

    @Override
    public final void resume() throws Exception {
        tearDown = setUp.call();
    }

    /** Creates the missing tables and columns, has preSql run in each database, and checks what has changed. */
    final void prepareTables(Consumer<Database> preSql) {
        boolean changed = SchemaSync.apply(destinations);
        if (destinations.has(WriterParameters.PRE_SQL)) {
            destinations.databases().forEach(preSql);
            // It may have dropped a table, to have it created anew.
            SchemaSync.apply(destinations);
            changed = true;
        }
        if (changed) {
            checker.checkAll();
        }
    }

    /** Moves the tables' sequences past the numbers that were written, or the next insert would take one again. */
    final void advanceSequences(List<Destination> written) {
        for (Database database : destinations.databases()) {
            List<Destination> tables = written.stream()
                    .filter(table -> table.database().equals(database))
                    .filter(Destination::mayHaveSequences)
                    .toList();
            if (!tables.isEmpty()) {
                database.with(Session.Purpose.CHANGE, "cannot advance a sequence", session -> {
                    for (Destination table : tables) {
                        for (TableRules.Sequence sequence :
                                table.sequences(session, checker.describe(table, session))) {
                            sequence.advance(session);
                        }
                    }
                });
            }
        }
    }

    /** Called after postSql, to remove what the load has kept in the databases. */
    void cleanUp() {}

    @Override
    public final void post() {
        if (destinations.has(WriterParameters.POST_SQL)) {
            destinations.forEach(
                    Session.Purpose.CHANGE,
                    (table, session) -> destinations
                            .script(table, WriterParameters.POST_SQL)
                            .run(session));
        }
        cleanUp();
        report();
    }

    void report() {
        for (Database database : destinations.databases()) {
            List<String> tables =
                    destinations.in(database).stream().map(Destination::table).toList();
            String which = tables.size() == 1
                    ? "table " + tables.get(0)
                    : tables.size() + " tables, " + tables.get(0) + " to " + tables.get(tables.size() - 1) + ",";
            context.note("Rows are in " + which + " of " + database.location());
        }
    }

    @Override
    public final void close() throws Exception {
        if (tearDown != null) {
            tearDown.close();
        }
    }
}
