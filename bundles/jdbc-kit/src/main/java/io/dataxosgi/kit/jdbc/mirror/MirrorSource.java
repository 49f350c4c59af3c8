package io.dataxosgi.kit.jdbc.mirror;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.changes.Feed;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.source.JdbcSource;
import io.dataxosgi.kit.jdbc.source.ReadJob;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.change.SurveyException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends the changes of a database's tables, and all rows of those that the target does not have in step. */
public final class MirrorSource implements ChangeSource {
    private static final int MOST_NAMED = 20;

    private final Database database;
    private final ChangeContext context;
    private final ChangeLog log;
    private final Map<String, JdbcSource.Table> sources = new HashMap<>();
    /** Why tables that the patterns choose are not followed. */
    private final List<String> leftOut = new ArrayList<>();

    private @Nullable Surveyed surveyed;
    private ChangeLog.@Nullable Pinned pinned;

    private record Surveyed(Position from, MirrorPlan plan, TableWatch watch, State end) {}

    private interface Step<T> {
        T run() throws SQLException;
    }

    public MirrorSource(Dialect dialect, Config config, ChangeContext context) {
        this.context = context;
        this.database = Database.of(dialect, config, config.get(ReaderParameters.CONNECTION), 0, 0, context);
        this.log = worded(() -> dialect.changeLog().orElseThrow().open(database, context));
        try {
            if (!context.isDryRun() && !worded(log::lock)) {
                throw new JobException("another run of this mirror is reading " + database.location()
                        + "; stop that first, or give different mirrors different names");
            }
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    private <T> T worded(Step<T> step) {
        try {
            return step.run();
        } catch (SQLException e) {
            throw database.failure(
                    "cannot read the changes of " + database.location(), e, "remove the cause and run the job again");
        }
    }

    @Override
    public void checkUnused() {
        worded(log::leftover).ifPresent(kept -> {
            throw new JobException(
                    database.location() + " has " + kept
                            + " of a mirror of this name, but the target has no position of one."
                            + " If that mirror's target is gone, take it over with --restart, or remove it with --drop; if not, give this one a --name");
        });
    }

    @Override
    public Survey survey(Survey.Request request) {
        return worded(() -> {
            Position from = request.from();
            List<String> problems = new ArrayList<>(log.problems());
            Optional<String> gap = from.isAtStart() || !problems.isEmpty() ? Optional.empty() : log.gapAt(from.point());
            if (gap.isPresent()) {
                throw ChangeLog.gap(database.location(), gap.get());
            }
            // First, so that the catalog shows every change up to it.
            State end = context.isDryRun() || !problems.isEmpty() ? State.EMPTY : log.end();
            Map<String, TableFacts> facts = log.tables();
            Map<String, MirroredTable> known = MirroredTable.allOf(from.tables());
            TableChoice choice = new TableChoice(database.config(), request.recopy());
            try (ReadJob job = new ReadJob(database.dialect(), database.config(), context)) {
                Map<String, MirroredTable> present = present(job, facts, known.keySet(), request, problems);
                choice.checkRecopied(Stream.concat(known.values().stream(), present.values().stream())
                        .toList());
                MirrorPlan plan = new MirrorPlan(log, request, choice, known, present, !database.isSameProduct());
                if (plan.stop().isPresent()
                        && (context.isDryRun()
                                || log.hasStatements()
                                || !plan.copied().isEmpty())) {
                    throw plan.stop().get();
                }
                surveyed = new Surveyed(
                        from,
                        plan,
                        new TableWatch(log, plan, choice, request.wholeRows(), !database.isSameProduct(), facts),
                        end);
                List<SourceTable> tables = plan.tables().values().stream()
                        .map(table -> new SourceTable(
                                table.schema(),
                                ObjectName.of(TableNames.parts(table.name())).schema(),
                                table.start(),
                                table.facts().unlogged(),
                                table.facts().cascades()))
                        .toList();
                return new Survey(
                        Survey.Flow.CHANGES, tables, job.definitions(), new Position(from.point(), plan.before()));
            }
        });
    }

    /** The chosen tables that can be followed. Only a new one that cannot lets the others go on. */
    private Map<String, MirroredTable> present(
            ReadJob job,
            Map<String, TableFacts> facts,
            Set<String> known,
            Survey.Request request,
            List<String> problems)
            throws SQLException {
        job.tables().forEach(table -> sources.put(table.name(), table));
        Map<String, MirroredTable> present = new LinkedHashMap<>();
        Set<String> sound = new HashSet<>(known);
        for (Schema schema : job.schemas()) {
            TableFacts own = facts.get(schema.table());
            if (own == null || !Set.copyOf(own.names()).equals(Set.copyOf(Column.names(schema)))) {
                if (!Objects.equals(own, log.tables().get(schema.table()))) {
                    throw new SurveyException(
                            "The table " + MirroredTable.label(schema.table()) + " has changed", request.stale());
                }
                own = null;
            }
            Optional<String> problem =
                    own == null ? Optional.of("the log has no changes of such a table") : problemOf(own, request);
            if (own != null && problem.isEmpty()) {
                present.put(
                        schema.table(),
                        new MirroredTable(
                                new Schema(schema.table(), schema.name(), schema.columns(), own.key()),
                                own,
                                SourceTable.Start.NEW));
            } else {
                boolean fatal = request.from().isAtStart() || sound.remove(schema.table());
                String label = MirroredTable.label(schema.table());
                (fatal ? problems : leftOut)
                        .add(label + ": " + problem.orElseThrow() + "; or leave it out with --exclude " + label);
            }
        }
        problems.addAll(log.problems(present.keySet()));
        if (!problems.isEmpty() && !context.isDryRun() && !request.from().isAtStart() && sound.size() < known.size()) {
            // The source itself may fail to change a table that the log cannot hold.
            log.cover(sound.stream().filter(facts::containsKey).toList());
        }
        refuse(problems);
        leftOut.forEach(problem -> context.warn("a new table cannot be mirrored yet: " + problem));
        return present;
    }

    private Optional<String> problemOf(TableFacts table, Survey.Request request) {
        if (!table.problem().isEmpty()) {
            return Optional.of(table.problem());
        }
        if (request.wholeRows() && !table.wholeRows().isEmpty()) {
            return Optional.of("a transformer or this target needs whole rows; run " + table.wholeRows());
        }
        if (request.wholeRows() && !table.unlogged().isEmpty()) {
            return Optional.of("a transformer or this target needs whole rows, and the log lacks the generated column "
                    + table.unlogged().get(0) + "; do without that");
        }
        return table.cascades().stream()
                .filter(key -> !request.cascades() || !sources.containsKey(key.parent()))
                .findFirst()
                .map(
                        key -> "the log lacks what its foreign key to " + MirroredTable.label(key.parent())
                                + " deletes or changes; "
                                + (request.cascades()
                                        ? "mirror that table too"
                                        : "only a database can do the same, and only with no transformer, so mirror it into one"));
    }

    private void refuse(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new JobException(database.location() + " cannot be mirrored as it is:"
                    + problems.stream()
                            .limit(MOST_NAMED)
                            .map(problem -> "\n  " + problem)
                            .collect(joining())
                    + (problems.size() > MOST_NAMED ? "\n  and " + (problems.size() - MOST_NAMED) + " more" : ""));
        }
    }

    @Override
    public Reader.Job firstCopy(JobContext load) {
        Set<String> tables = requireNonNull(surveyed).plan().tables().keySet();
        pinned = worded(() -> log.snapshots(tables, true));
        ReadJob job = new ReadJob(database.dialect().withSnapshots(pinned), database.config(), load);
        if (!job.tables().stream().map(JdbcSource.Table::name).collect(toSet()).equals(tables)) {
            job.close();
            throw new SurveyException("The tables have changed", List.of());
        }
        return job;
    }

    @Override
    public Position afterFirstCopy() {
        TableWatch watch = requireNonNull(surveyed).watch();
        watch.copied(worded(watch::asOfSnapshot));
        return watch.positionAt(requireNonNull(pinned).point());
    }

    @Override
    public void read(ChangeSender out) {
        Surveyed known = requireNonNull(surveyed);
        MirrorPlan plan = known.plan();
        plan.forgotten()
                .forEach(table -> context.note("The table " + MirroredTable.label(table) + " is mirrored no more"
                        + (plan.takesItsRowsAlong(table) ? "" : "; the target keeps what it has of it")));
        worded(() -> {
            sendFills(plan, out);
            if (plan.copied().isEmpty()) {
                follow(known, out);
            } else {
                copy(known, out);
            }
            return this;
        });
    }

    private void sendFills(MirrorPlan plan, ChangeSender out) {
        for (MirroredTable table : plan.tables().values()) {
            Set<String> added = plan.addedTo(table);
            List<String> names = Column.names(table.schema());
            if (!added.isEmpty()) {
                Set<Integer> others = IntStream.range(0, names.size())
                        .filter(at -> !added.contains(names.get(at)))
                        .boxed()
                        .collect(toSet());
                out.change(new Change(table.name(), Operation.FILL, others, false));
                IntStream.range(0, names.size()).forEach(at -> {
                    if (others.contains(at)) {
                        out.addNull();
                    } else {
                        table.followed().addFill(at, out);
                    }
                });
                out.send();
            }
        }
    }

    private void follow(Surveyed known, ChangeSender out) throws SQLException {
        MirrorPlan plan = known.plan();
        TableWatch watch = known.watch();
        if (!plan.forgotten().isEmpty() && plan.stop().isEmpty()) {
            log.cover(plan.tables().keySet());
        }
        Feed.Step step;
        Optional<String> changed = Optional.empty();
        try (Feed feed = log.follow(known.from().point(), watch, out)) {
            if (!context.follows() || plan.stop().isPresent() || !plan.awaited().isEmpty()) {
                feed.stopAt(known.end());
            }
            Supplier<Position> here = () -> watch.positionAt(feed.point());
            while (true) {
                step = feed.next();
                if (step != Feed.Step.WITHIN_TRANSACTION) {
                    changed = watch.changedTable();
                    if (changed.isPresent()
                            || step == Feed.Step.AT_LIMIT
                            || !out.boundary(here, step == Feed.Step.IDLE)) {
                        break;
                    }
                    feed.release(out.durable().point());
                }
            }
            out.commit(here.get());
            feed.release(out.durable().point());
            feed.finish();
        }
        if (changed.isPresent()) {
            throw new SurveyException("The table " + MirroredTable.label(changed.get()) + " has changed", List.of());
        }
        if (step == Feed.Step.AT_LIMIT) {
            conclude(plan);
        }
    }

    private void conclude(MirrorPlan plan) {
        if (plan.stop().isPresent()) {
            throw plan.stop().get();
        }
        if (!plan.awaited().isEmpty()) {
            throw requireNonNull(surveyed)
                    .watch()
                    .stale(plan.awaited(), "the catalog shows a change that the log does not");
        }
        refuse(leftOut);
    }

    /** Reads the log up to a snapshot and then the tables in it, all for one commit: so nobody sees them at different moments. */
    private void copy(Surveyed known, ChangeSender out) throws SQLException {
        List<MirroredTable> tables = known.plan().copied();
        TableWatch watch = known.watch();
        pinned = log.snapshots(known.plan().tables().keySet(), known.from().isAtStart());
        Session session = database.open(Session.Purpose.READ);
        try {
            pinned.begin(session);
            session.enterSnapshot(pinned);
            pinned.close();
            Map<String, MirroredTable> whole = watch.asOfSnapshot();
            State point = known.from().isAtStart() ? pinned.point() : catchUp(known, pinned.point(), out);
            out.committedAt(log.backlog(State.EMPTY).now());
            for (MirroredTable table : tables) {
                if (table.start() != SourceTable.Start.NEW) {
                    out.change(new Change(table.name(), Operation.TRUNCATE));
                    out.send();
                }
            }
            for (MirroredTable table : tables) {
                copy(table.name(), session, out);
            }
            watch.copied(whole);
            out.commit(watch.positionAt(point));
        } finally {
            session.drop();
        }
        context.note("Copied "
                + (tables.size() > MOST_NAMED
                        ? tables.size() + " tables"
                        : tables.stream()
                                .map(table -> MirroredTable.label(table.name()))
                                .collect(joining(", "))));
        throw new SurveyException("Going on from that copy", List.of());
    }

    private State catchUp(Surveyed known, State limit, ChangeSender out) throws SQLException {
        try (Feed feed = log.follow(known.from().point(), known.watch(), out)) {
            feed.stopAt(limit);
            while (feed.next() != Feed.Step.AT_LIMIT) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException();
                }
            }
            return feed.point();
        }
    }

    private void copy(String table, Session session, ChangeSender out) throws SQLException {
        context.logger().log(Level.INFO, "copying " + table);
        out.change(new Change(table, Operation.INSERT));
        ReadOptions options = ReaderParameters.options(database.config(), database.isSameProduct());
        database.dialect()
                .read(session, requireNonNull(sources.get(table)).sql(""), options)
                .sendAll(out);
        try {
            requireNonNull(pinned).confirm(session);
        } catch (SQLException e) {
            session.rethrowIfPassing(e);
            throw new SurveyException("Copying again, as " + Fault.oneLine(e), List.of());
        }
        session.recover();
    }

    @Override
    public Backlog backlog(Position durable) {
        return worded(() -> log.backlog(durable.point()));
    }

    @Override
    public List<String> drop() {
        return worded(log::drop);
    }

    @Override
    public void close() {
        if (pinned != null) {
            pinned.close();
        }
        log.close();
    }
}
