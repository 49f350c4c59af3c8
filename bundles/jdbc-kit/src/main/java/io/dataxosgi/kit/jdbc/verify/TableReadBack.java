package io.dataxosgi.kit.jdbc.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.TableGraph;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.Repairs;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A writer's tables as {@code verify} sees them. The database itself converts the source's rows, in a temporary table. */
public final class TableReadBack implements ReadBack {
    private final Dialect dialect;
    private final Config config;
    private final Destinations destinations;
    private final Map<String, InsertTarget> targets = new HashMap<>();
    private final List<Schema> schemas = new ArrayList<>();

    /** For each table that also shows the rows of others of them, the condition that leaves those out. */
    private final Map<String, String> ownRows = new HashMap<>();

    public TableReadBack(Dialect dialect, Config config, JobContext context) {
        this.dialect = dialect;
        this.config = config;
        destinations = new Destinations(dialect, config, context, false);
        DestinationChecker checker = new DestinationChecker(destinations, context);
        destinations.forEach(Session.Purpose.CHECK, (destination, session) -> {
            // A migration has made the generated columns, so it answers for their values too.
            InsertTarget target = config.get(MigrationParameters.MIGRATE)
                    ? checker.describe(destination, session, true)
                    : checker.describe(destination, session);
            try {
                List<String> key = destination.primaryKey(session);
                schemas.add(dialect.types().schema(destinations.label(destination), target.columns(), key));
                targets.put(destinations.label(destination), target);
            } catch (SQLException e) {
                throw cannotRead(destination, e);
            }
        });
        if (config.get(MigrationParameters.MIGRATE)) {
            destinations
                    .first()
                    .with(
                            Session.Purpose.CHECK,
                            "cannot read the catalog",
                            session -> ownRows.putAll(dialect.catalog()
                                    .ownRows(
                                            session,
                                            destinations.all().stream()
                                                    .map(Destination::table)
                                                    .toList())));
        }
    }

    @Override
    public List<Schema> schemas() {
        return schemas;
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return destinations.splits(destinations.pair(sources), destination -> "");
    }

    @Override
    public Writer.Task convert(State state, WriteContext context, RowSender out) {
        WriterSplit split = WriterSplit.of(dialect, config, state, context);
        return new ConvertTask(
                split, requireNonNull(targets.get(destinations.label(split.destination()))), context, out);
    }

    @Override
    public void read(String table, TaskContext context, RowSender out) {
        Destination destination = destinations.labelled(table);
        String columns = String.join(", ", requireNonNull(targets.get(table)).names());
        out.source(table);
        String query = new Selection(columns, destination.table(), List.of())
                .and(ownRows.getOrDefault(table, ""))
                .sql();
        try {
            destination.database().in(context).stream(
                    false,
                    session -> dialect.read(session, query, ReadOptions.EXACT).sendAll(out));
        } catch (SQLException e) {
            throw cannotRead(destination, e);
        }
    }

    @Override
    public boolean repairs() {
        return destinations.databases().size() == 1;
    }

    @Override
    public void repair(Repairs changes, TaskContext context) throws IOException {
        Database database = destinations.first().in(context);
        Map<String, Schema> byLabel =
                schemas.stream().collect(toMap(Schema::table, schema -> schema, (first, again) -> first));
        try (Session session = database.open(Session.Purpose.LOAD)) {
            List<Destination> all = destinations.all().stream().distinct().toList();
            all.forEach(table -> table.readKeys(session));
            List<TableRepair.Table> tables = new ArrayList<>();
            for (Destination table : TableGraph.parentsFirst(all).stream()
                    .flatMap(group -> group.tables().stream())
                    .toList()) {
                Schema schema = requireNonNull(byLabel.get(destinations.label(table)));
                tables.add(new TableRepair.Table(
                        table,
                        schema.table(),
                        requireNonNull(targets.get(schema.table())),
                        schema.key().stream().map(Column.names(schema)::indexOf).toList()));
            }
            new TableRepair(session, database.dialect(), config.get(MigrationParameters.MIGRATE))
                    .apply(tables, changes);
        } catch (SQLException e) {
            throw database.failure(
                    "cannot repair " + database.location(), e, "remove the cause, and repeat the command");
        }
    }

    private static JobException cannotRead(Destination destination, SQLException cause) {
        String place = destination.database().entry().place(Database.TABLE);
        return destination
                .database()
                .failure(place, "cannot read " + destination.table(), cause, "check the table's name");
    }
}
