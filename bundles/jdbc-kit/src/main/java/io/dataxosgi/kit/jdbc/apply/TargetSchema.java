package io.dataxosgi.kit.jdbc.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.changes.ApplySupport;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.Site;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.SourceTable.Start;
import io.dataxosgi.spi.change.Survey;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The target's table for each of a stream's, and what is done to them before changes come. */
final class TargetSchema {
    private final Database database;
    private final Survey survey;
    private final DestinationChecker checker;
    private final Map<String, Destination> bySource = new HashMap<>();
    private final boolean migrates;
    private final String ifExists;
    private final Set<String> dropped = new LinkedHashSet<>();
    private final Set<String> made = new LinkedHashSet<>();
    private final Set<Destination> extended = new LinkedHashSet<>();
    private List<Definition> late = List.of();

    TargetSchema(Database database, Survey survey, ChangeContext context) {
        this.database = database;
        this.survey = survey;
        this.migrates = database.config().get(MigrationParameters.MIGRATE);
        this.ifExists = database.config().get(MigrationParameters.IF_EXISTS);
        Destinations destinations = new Destinations(database.dialect(), database.config(), context, false);
        if (!destinations.areFromTemplate()
                && (destinations.all().size() > 1 || survey.tables().size() > 1)) {
            throw database.entry()
                    .error(
                            Database.TABLE,
                            "a stream needs one table for each of its source's; write a name with {table}");
        }
        this.checker = new DestinationChecker(destinations, context);
        List<String> names =
                survey.tables().stream().map(table -> table.schema().table()).toList();
        List<Destination> paired = destinations.pair(
                names.stream().map(Split.of(State.EMPTY)::inTable).toList());
        IntStream.range(0, names.size()).forEach(at -> bySource.put(names.get(at), paired.get(at)));
    }

    DestinationChecker checker() {
        return checker;
    }

    ApplySupport support() {
        return database.dialect().applying().orElseThrow();
    }

    Destination destinationOf(String table) {
        return requireNonNull(bySource.get(table));
    }

    /** What a mirror does not make before its cut-over, because it would act on rows that have been through it. */
    static Predicate<Definition> postponed(Database database) {
        return step -> step.is(Definition.TRIGGER)
                && database.dialect().applying().orElseThrow().alwaysFiresTriggers();
    }

    /** Settles what is to be done, and fails if that would harm a table of somebody else's. It changes nothing. */
    void plan(Session session) throws SQLException {
        Catalog catalog = database.dialect().catalog();
        Set<Destination> ours = survey.tables().stream()
                .filter(table -> table.start() != Start.NEW)
                .map(table -> destinationOf(table.schema().table()))
                .collect(toSet());
        refuseOwnSource(session);
        refuseSharedTables();
        for (SourceTable source : survey.tables()) {
            Destination table = destinationOf(source.schema().table());
            boolean exists = catalog.exists(session, table.table());
            boolean foreign = exists && !ours.contains(table) && survey.flow() == Survey.Flow.CHANGES;
            boolean replaced = migrates
                    && (foreign
                            ? ifExists.equals("replace")
                            : source.start() == Start.REBUILT && !ifExists.equals("append"));
            if (foreign && !replaced && ((migrates && !ifExists.equals("append")) || session.hasRows(table.table()))) {
                throw table.error(
                        database.location() + " has a table " + table.table() + " already, which is not this mirror's; "
                                + (migrates
                                        ? "drop it with --replace, or empty it and give --append (in a job, \"ifExists\")"
                                        : "empty it"));
            }
            if (!exists
                    && survey.flow() == Survey.Flow.CHANGES
                    && (source.start() == Start.GOES_ON || source.start() == Start.EXTENDED)) {
                throw table.error("the table " + table.table() + " is gone from " + database.location()
                        + ", or is a partition that the source has dropped; go on with --recopy "
                        + source.schema().name());
            }
            if (replaced && exists) {
                dropped.add(table.table());
            }
            if (replaced || !exists) {
                made.add(table.table());
            } else if (source.start() != Start.GOES_ON) {
                extended.add(table);
            }
        }
    }

    /** Only the partitions of one table may share one, as the truncation or the keys of any other would reach its neighbour's rows. */
    private void refuseSharedTables() {
        if (survey.flow() != Survey.Flow.CHANGES || new HashSet<>(bySource.values()).size() == bySource.size()) {
            return;
        }
        Map<String, Definition> wholes = DatabaseSchema.of(survey.definitions())
                .map(DatabaseSchema::wholes)
                .orElse(Map.of());
        Map<Destination, ObjectName> takers = new HashMap<>();
        bySource.forEach((source, table) -> {
            ObjectName name = ObjectName.of(TableNames.parts(source));
            Definition whole = wholes.get(Definition.idOf(Definition.TABLE, name));
            ObjectName taker = whole == null ? name : whole.name();
            ObjectName other = takers.putIfAbsent(table, taker);
            if (other != null && !other.equals(taker)) {
                throw table.error("both " + other + " and " + taker + " would go to " + table.table()
                        + "; give the new one another name with --rename, or leave it out with --exclude");
            }
        });
    }

    /** A mirror that read its own tables would never end. */
    private void refuseOwnSource(Session session) throws SQLException {
        Optional<Site> source = DatabaseSchema.of(survey.definitions()).map(DatabaseSchema::site);
        if (source.isEmpty()
                || !source.get()
                        .identity()
                        .equals(database.dialect().schemas().site(session).identity())) {
            return;
        }
        Set<ObjectName> read = bySource.keySet().stream()
                .map(table -> ObjectName.of(TableNames.parts(table)))
                .collect(toSet());
        for (Destination table : bySource.values()) {
            ObjectName name = ObjectName.of(TableNames.parts(table.table()));
            if (read.contains(name)
                    || (name.schema().isEmpty()
                            && read.contains(new ObjectName(source.get().currentSchema(), name.name())))) {
                throw table.error(
                        "source and target are one database, and the mirror would read its own table " + name
                                + "; correct the target's address, or write to another schema with --rename-schema and leave that out with --exclude");
            }
        }
    }

    /** Fails if one of the tables that stay would act on the rows that it gets, or could not undo them. */
    void checkRules(Session session, Optional<String> missingRight) throws SQLException {
        boolean guarded = survey.flow() == Survey.Flow.CHANGES
                && (missingRight.isPresent() || support().alwaysFiresTriggers());
        String wayOut = missingRight.map(grant -> "run " + grant).orElse("drop them until the cut-over");
        if (guarded
                && migrates
                && missingRight.isPresent()
                && !made.isEmpty()
                && DatabaseSchema.of(survey.definitions()).orElseThrow().definitions().stream()
                        .anyMatch(object -> object.is(Definition.FOREIGN_KEY) || object.is(Definition.TRIGGER))) {
            throw new JobException("the user of " + database.location()
                    + " may not bypass foreign keys and triggers, as a mirror must; " + wayOut);
        }
        for (Destination table : new HashSet<>(bySource.values())) {
            if (!made.contains(table.table()) && !table.rollsBack(session)) {
                throw table.error("a rollback may not restore " + table.table()
                        + ", so a change could land twice; write to a table of a transactional engine, not to a view");
            }
            if (guarded && !made.contains(table.table()) && support().hasRules(session, table.table())) {
                throw table.error(table.table()
                        + " has triggers or foreign keys, which would act a second time on what the source has done; "
                        + wayOut);
            }
        }
    }

    /** Empties the tables that a first copy is to fill again, and does not drop. */
    void emptyKept(Session session) throws SQLException {
        for (Destination table : extended) {
            session.execute("DELETE FROM " + support().alone(session, table.table()));
        }
    }

    boolean dropsTables() {
        return !dropped.isEmpty();
    }

    boolean lacks(String source) {
        Destination table = destinationOf(source);
        return made.contains(table.table()) || extended.contains(table);
    }

    /** Does what was planned. {@code beforeChanges} runs once nothing can be refused any more. */
    void apply(Session.Work beforeChanges, Session other) throws SQLException {
        if (!migrates || (made.isEmpty() && extended.isEmpty())) {
            beforeChanges.run(other);
            SchemaSync.apply(checker.destinations());
            return;
        }
        try (Session session = database.open(Session.Purpose.CHANGE)) {
            TableMaker maker = maker(session);
            // One that has just become a partition is still a table by itself here.
            Set<String> wholes = dropped.stream()
                    .flatMap(table -> Stream.of(table, maker.wholeOf(table)))
                    .collect(toSet());
            maker.checkDropping(wholes);
            beforeChanges.run(other);
            for (Destination table : extended) {
                SchemaSync sync = new SchemaSync(checker.destinations(), table);
                String whole = maker.wholeOf(table.table());
                try {
                    maker.addColumns(whole, sync.missing(session)::contains);
                    maker.run(sync.widenings(session, whole));
                } catch (SQLException e) {
                    session.rethrowIfPassing(e);
                    throw table.cannotWrite(e, "it cannot be altered as the source's was; make it anew with --recopy");
                }
            }
            late = made.isEmpty()
                    ? List.of()
                    : maker.make(
                            wholes,
                            Stream.concat(wholes.stream(), made.stream()).collect(toSet()));
        }
    }

    private TableMaker maker(Session session) throws SQLException {
        return new TableMaker(database, session, checker.destinations().route(), postponed(database));
    }

    /** For after a commit: the keys and triggers of the tables that have just got their rows. */
    void complete() throws SQLException {
        if (!late.isEmpty()) {
            try (Session session = database.open(Session.Purpose.CHANGE)) {
                for (Definition step : late) {
                    TableMaker.run(session, step.statements());
                }
            }
            late = List.of();
        }
    }

    void cutOver() throws SQLException {
        try (Session session = database.open(Session.Purpose.CHANGE)) {
            if (migrates) {
                maker(session).cutOver();
            }
            for (Destination table : new HashSet<>(bySource.values())) {
                for (TableRules.Sequence sequence : table.sequences(session, checker.describe(table, session))) {
                    sequence.advance(session);
                }
            }
        }
    }
}
