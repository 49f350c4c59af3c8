package io.dataxosgi.kit.jdbc.source;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.split.KeyRanges;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks and splits a reader's sources. Its snapshot begins with the splitting: the writer's {@code preSql} has run by
 * then, which may change the source, or need a lock on it.
 */
public final class ReadJob implements Reader.Job {
    static final String RANGE = "range";

    /** In a split: it is too small to be worth checkpoints that the job does not ask for. */
    static final String SMALL = "small";

    /** In a split: a hash of the names of its columns, in their order. */
    private static final String COLUMN_HASH = "shape";

    private static final int MOST_RANGES = 10_000;
    private static final long RANGE_WEIGHT = 1000;
    private final Dialect dialect;
    private final Config config;
    private final JobContext context;
    private final SplitColumns splitColumns;
    private final Map<Database, List<JdbcSource>> sources = new LinkedHashMap<>();
    private final List<Schema> schemas = new ArrayList<>();
    private final Map<List<String>, Long> columnHashes = new HashMap<>();
    private final StarColumns stars;
    private final TableIncrement increment;
    private final ReadSnapshot snapshot;
    private Optional<MigrationSource> migration = Optional.empty();
    private List<JdbcSource> tasks = List.of();

    public ReadJob(Dialect dialect, Config config, JobContext context) {

        this.dialect = dialect;
        this.config = config;
        this.context = context;
        splitColumns = new SplitColumns(config);
        stars = new StarColumns(context.peerTraits(), config.has(MigrationParameters.MIRROR));
        snapshot = new ReadSnapshot(context);
        List<Config> entries = config.get(ReaderParameters.CONNECTION);
        for (int i = 0; i < entries.size(); i++) {
            Database.Opened fit =
                    Database.openFirst(dialect, config, entries, i, Session.Purpose.READ, context, this::checkServer);
            try (Session session = fit.session()) {
                check(fit.database(), session);
                // A query of the job's own may leave anything behind.
                if (SqlText.nonBlank(config.get(ReaderParameters.PRE_SQL)).isEmpty()) {
                    session.release();
                }
            }
        }
        increment = new TableIncrement(sources);
    }

    @Override
    public List<Schema> schemas() {
        return List.copyOf(schemas);
    }

    /** Its tables, each with the columns of its schema. */
    public List<JdbcSource.Table> tables() {
        return sources.values().stream()
                .flatMap(List::stream)
                .filter(JdbcSource.Table.class::isInstance)
                .map(JdbcSource.Table.class::cast)
                .toList();
    }

    @Override
    public State definitions() {
        return migration.map(MigrationSource::state).orElse(State.EMPTY);
    }

    @Override
    public Map<String, Long> rowCounts() {
        if (migration.isEmpty()) {
            return Map.of();
        }
        Database database = sources.keySet().iterator().next();
        List<JdbcSource> all = requireNonNull(sources.get(database));
        Optional<Session> held = snapshot.isWhole() ? snapshot.session(database) : Optional.empty();
        if (held.isPresent()) {
            return migration.get().count(all, held.get());
        }
        try (Session own = database.open(Session.Purpose.READ)) {
            return migration.get().count(all, own);
        }
    }

    @Override
    public Optional<Increment> increment() {
        return config.has(ReaderParameters.INCREMENTAL) ? Optional.of(increment) : Optional.empty();
    }

    @Override
    public List<Split> split(int advice) {
        try {
            if (snapshot.coversAll() && !context.writerNeedsWholeSources()) {
                sources.forEach((database, own) -> splitColumns.choose(
                        database,
                        own.stream()
                                .filter(source -> channelsFor(source, advice) > 1)
                                .toList(),
                        context.peerTraits()));
            }
            List<JdbcSource> expected = sources.values().stream()
                    .flatMap(List::stream)
                    .flatMap(source -> Collections.nCopies(rangeCount(source, advice), source).stream())
                    .toList();
            // A table's task that starts again goes on from its checkpoint, with a second query.
            boolean inParts = context.guarantee() == Guarantee.RESUMABLE
                    && sources.size() == 1
                    && expected.get(0) instanceof JdbcSource.Table;
            snapshot.begin(expected, advice, inParts || config.has(ReaderParameters.INCREMENTAL));
            List<Split> splits = new ArrayList<>();
            sources.forEach((database, all) -> splits.addAll(split(database, all, advice)));
            tasks = sourcesOf(splits.stream().map(Split::state).toList());
            return splits;
        } catch (RuntimeException e) {
            // The writer cleans up before the reader is closed.
            snapshot.close();
            throw e;
        }
    }

    private List<Split> split(Database database, List<JdbcSource> all, int advice) {
        // One query sees one moment, which several must not give up unasked.
        if (!snapshot.isSharable(database)) {
            splitColumns.forget(all);
        }
        if (!config.has(ReaderParameters.INCREMENTAL)
                && all.stream().allMatch(source -> rangeCount(source, advice) == 1)) {
            return all.stream()
                    .flatMap(source -> splits(source, List.of(""), false).stream())
                    .toList();
        }
        Optional<Session> held = snapshot.session(database);
        if (held.isPresent()) {
            return split(held.get(), all, advice);
        }
        try (Session own = database.open(Session.Purpose.READ)) {
            return split(own, all, advice);
        }
    }

    private List<Split> split(Session session, List<JdbcSource> tables, int advice) {
        List<Split> splits = new ArrayList<>();
        for (JdbcSource source : tables) {
            JdbcSource.Table table = (JdbcSource.Table) source;
            increment.settle(table, session);
            splits.addAll(splitByKey(session, table, advice));
        }
        return splits;
    }

    private List<JdbcSource> sourcesOf(List<State> splits) {
        return splits.stream()
                .map(split -> JdbcSource.of(dialect, config, split, context))
                .toList();
    }

    private int channelsFor(JdbcSource source, int advice) {
        return migration
                .map(whole -> whole.channelsFor(source, advice))
                .orElse((advice + schemas.size() - 1) / schemas.size());
    }

    private int rangeCount(JdbcSource source, int advice) {
        int channelsEach = channelsFor(source, advice);
        if (channelsEach == 1
                || splitColumns.of(source).isEmpty()
                || !(source instanceof JdbcSource.Table table && table.isDivisible())) {
            return 1;
        }
        long factor = splitColumns.isNamed()
                        && sources.getOrDefault(source.database(), List.of()).size() == 1
                        && (config.has(ReaderParameters.SPLIT_FACTOR) || !context.writerPrefersFewTasks())
                ? config.get(ReaderParameters.SPLIT_FACTOR)
                : 1;
        return (int) Math.min(MOST_RANGES, channelsEach * factor);
    }

    /** The writer goes on with the columns of the first run, by position. */
    @Override
    public void resume(List<State> splits) {
        tasks = sourcesOf(splits);
        for (int i = 0; i < splits.size(); i++) {
            JdbcSource source = tasks.get(i);
            if (source.goesByClock()) {
                throw new JobException(
                        source.place() + ": the job's SQL goes by the clock, so it may now choose other rows"
                                + " of " + source.name()
                                + " than when the load began; remove the rows that were written and run"
                                + " with --restart. To make such a load resumable, give the time as a ${date:...} variable");
            }
            Long hash = columnHashes.get(source.identity());
            if (hash != null && splits.get(i).has(COLUMN_HASH) && splits.get(i).number(COLUMN_HASH) != hash) {
                throw new JobException(source.place() + ": the columns of " + source.name() + " have changed since the"
                        + " load began; restore them to resume it, or run with --restart");
            }
        }
    }

    @Override
    public Optional<Snapshot> snapshot(int channels) {
        if (context.isResumed()) {
            snapshot.begin(tasks, channels, false);
        }
        return Optional.of(snapshot.share(tasks, channels));
    }

    @Override
    public void close() {
        snapshot.close();
    }

    private void checkServer(Session session) throws SQLException {
        for (String sql : SqlText.nonBlank(config.get(ReaderParameters.PRE_SQL))) {
            if (!session.connection().numbers(sql).equals(List.of(0L))) {
                throw new SQLException("the reader's preSql \"" + sql + "\" must give one row that starts with 0");
            }
        }
        dialect.reading().checkServer(session);
    }

    private void check(Database database, Session session) {
        migration = MigrationParameters.isWhole(config)
                ? Optional.of(new MigrationSource(database, session))
                : Optional.empty();
        List<JdbcSource> given = migration
                .map(MigrationSource::sources)
                .orElseGet(() -> config.has(ReaderParameters.TABLE_PATTERN)
                        ? TablePattern.find(database, session)
                        : JdbcSource.all(database));
        List<Schema> described =
                given.stream().map(source -> source.describe(session)).toList();
        List<String> tables = migration.map(MigrationSource::everyTable).orElseGet(() -> JdbcSource.tables(given));
        List<JdbcSource> all = new ArrayList<>();
        try {
            Map<String, String> ownRows =
                    tables.size() > 1 ? database.dialect().catalog().ownRows(session, tables) : Map.of();
            for (int i = 0; i < given.size(); i++) {
                JdbcSource source = stars.settle(given.get(i), described.get(i), session);
                if (migration.isPresent() && source instanceof JdbcSource.Table table) {
                    source = stars.asPartOf(migration.get().wholeOf(table), table, described.get(i), session);
                }
                Schema schema =
                        source.sql("").equals(given.get(i).sql("")) ? described.get(i) : source.describe(session);
                if (source instanceof JdbcSource.Table table) {
                    source = table.only(ownRows.getOrDefault(table.name(), ""));
                    probeSplitPk(table, session);
                    table.checkValues(session);
                }
                all.add(source);
                schemas.add(schema);
                columnHashes.put(source.identity(), (long) Column.names(schema).hashCode());
            }
            Map<String, String> queries = new LinkedHashMap<>();
            all.forEach(source -> queries.put(source.name(), source.sql("")));
            database.dialect().reading().checkSources(session, queries);
        } catch (SQLException e) {
            throw database.failure(database.entry().place(), "cannot read the catalog", e);
        }
        sources.put(database, all);
        snapshot.survey(database, session, all);
    }

    private void probeSplitPk(JdbcSource.Table table, Session session) {
        try {
            if (splitColumns.isNamed()) {
                ranges(session, table, table.rows()).probe();
            }
        } catch (SQLException e) {
            throw cannotSplit(table, e);
        }
    }

    private List<Split> splitByKey(Session session, JdbcSource.Table table, int advice) {
        int count = rangeCount(table, advice);
        if (count == 1) {
            return splits(table, List.of(""), false);
        }
        try {
            if (table.aggregates(session)) {
                return splits(table, List.of(""), false);
            }
            KeyRanges ranges = ranges(session, table, table.rows().and(increment.condition(table)));
            // Each task pays for its row in a ledger, which is not worth it for a moment's work.
            if (!ReaderParameters.wantsCheckpoints(config, context) && !config.has(ReaderParameters.SPLIT_FACTOR)) {
                count = ranges.fewestSmall(channelsFor(table, advice), count);
            }
            List<String> conditions = ranges.conditions(count);
            return splits(table, conditions, ranges.areSmall(conditions.size()));
        } catch (SQLException e) {
            throw cannotSplit(table, e);
        }
    }

    private List<Split> splits(JdbcSource source, List<String> ranges, boolean small) {
        String news = increment.condition(source);
        List<Split> splits = new ArrayList<>();
        for (String range : ranges) {
            String condition = news.isEmpty() || range.isEmpty() ? news + range : "(" + news + ") AND (" + range + ")";
            State state = source.state()
                    .with(RANGE, condition)
                    .with(
                            SMALL,
                            (small
                                            || migration
                                                    .filter(whole -> whole.isSmall(source))
                                                    .isPresent())
                                    && !ReaderParameters.wantsCheckpoints(config, context))
                    .with(COLUMN_HASH, columnHashes.getOrDefault(source.identity(), 0L));
            // The last of several takes the null keys, which most tables do not have.
            boolean nulls = !splits.isEmpty() && splits.size() == ranges.size() - 1;
            splits.add(Split.of(splits.isEmpty() ? increment.carrying(source, state) : state)
                    .inTable(source.name())
                    .onResource(source.database().resource())
                    .weighing(
                            nulls
                                    ? 1
                                    : migration
                                            .map(whole -> whole.rowsOf(source) / ranges.size())
                                            .orElse(RANGE_WEIGHT)));
        }
        return splits;
    }

    private KeyRanges ranges(Session session, JdbcSource.Table table, Selection rows) throws SQLException {
        Dialect own = table.dialect();
        return new KeyRanges(session, own.catalog(), own.types(), own.keys(), rows, splitColumns.of(table));
    }

    private JobException cannotSplit(JdbcSource.Table table, SQLException cause) {
        String what = "cannot split " + table.name() + " by " + splitColumns.of(table);
        String advice = "name one column that can be ordered, or remove splitPk";
        return table.database().failure(ReaderParameters.SPLIT_PK, what, cause, advice);
    }
}
