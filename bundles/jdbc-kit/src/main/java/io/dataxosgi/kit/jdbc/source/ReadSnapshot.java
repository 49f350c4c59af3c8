package io.dataxosgi.kit.jdbc.source;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The snapshots of a reader's databases, one for each URL, and how a task gets into the one of its source. */
final class ReadSnapshot implements Snapshot {
    /** A task's message that it has read outside the snapshot. */
    private static final String OUTSIDE = "outsideSnapshot";

    /** In the state: the rows are of one moment, unless a task says otherwise. */
    private static final String WHOLE = "whole";

    /** Each holds connections for the whole job, and shards often share a server. */
    private static final int MOST_DATABASES = 32;

    private final JobContext context;
    private final Map<String, DatabaseSnapshot> byUrl = new HashMap<>();
    private State state = State.EMPTY;
    private boolean covered = true;
    private boolean whole;
    private boolean confined;
    private int mostChannels;
    private boolean queried;

    ReadSnapshot(JobContext context) {
        this.context = context;
    }

    /** Learns what snapshots a database has, and whether they hold all of some sources. */
    void survey(Database database, Session session, List<JdbcSource> sources) {
        Optional<Snapshots> means = means(database);
        try {
            covered = covered
                    && means.isPresent()
                    && sources.stream().allMatch(JdbcSource::isSelect)
                    && means.get().covers(session, JdbcSource.tables(sources));
        } catch (SQLException e) {
            // Only the report depends on it, so a server with another catalog can still be read.
            context.logger().log(Level.DEBUG, "The catalog does not say what a snapshot holds", e);
            covered = false;
        }
    }

    /**
     * Begins the snapshots that some tasks need.
     *
     * @param tasks the source of each
     * @param shared whether even a lone task's rows are seen by more than one query
     */
    void begin(List<JdbcSource> tasks, int channels, boolean shared) {
        Map<String, List<JdbcSource>> databases = byUrl(tasks);
        whole = covered && databases.size() == 1;
        int channelsEach = (channels + databases.size() - 1) / databases.size();
        databases.values().removeIf(all -> {
            Optional<Snapshots> means = means(all.get(0).database());
            return means.isEmpty() || (all.size() == 1 && !shared && means.get().isolatesQueries());
        });
        if (databases.size() > MOST_DATABASES) {
            context.warn("snapshots are held for at most " + MOST_DATABASES + " databases, so each task reads what it"
                    + " finds; use several jobs");
            return;
        }
        databases.forEach(
                (url, all) -> DatabaseSnapshot.begin(all.get(0).database(), context, Math.min(all.size(), channelsEach))
                        .ifPresentOrElse(snapshot -> byUrl.put(url, snapshot), () -> whole = false));
    }

    private static Optional<Snapshots> means(Database database) {
        return database.dialect().snapshots().filter(any -> database.config().get(ReaderParameters.SNAPSHOT));
    }

    /** Whether snapshots would hold all that is read. */
    boolean coversAll() {
        return covered;
    }

    /** Whether a database's snapshot has begun, and several tasks can read in it at once. */
    boolean isSharable(Database database) {
        DatabaseSnapshot snapshot = byUrl.get(database.url().text());
        return snapshot != null && snapshot.isSharable();
    }

    /** A session in a database's snapshot, for the job's own queries. */
    Optional<Session> session(Database database) {
        return Optional.ofNullable(byUrl.get(database.url().text())).map(DatabaseSnapshot::session);
    }

    /** Readies the snapshots for the tasks. */
    ReadSnapshot share(List<JdbcSource> tasks, int channels) {
        state = state.with(WHOLE, whole);
        Map<String, List<JdbcSource>> databases = byUrl(tasks);
        int channelsEach = (channels + databases.size() - 1) / databases.size();
        databases.forEach((url, all) -> {
            DatabaseSnapshot snapshot = byUrl.get(url);
            if (snapshot == null) {
                mostChannels += all.size();
                return;
            }
            boolean borrowed = snapshot.name().isEmpty();
            mostChannels += snapshot.readyFor(Math.min(all.size(), borrowed ? channelsEach : channels));
            confined |= borrowed;
            all.stream()
                    .map(source -> source.database().resource())
                    .distinct()
                    .forEach(resource -> state = state.with(resource, snapshot.name()));
            queried |= all.get(0) instanceof JdbcSource.Query;
        });
        return this;
    }

    private static Map<String, List<JdbcSource>> byUrl(List<JdbcSource> tasks) {
        return tasks.stream().collect(groupingBy(task -> task.database().url().text(), LinkedHashMap::new, toList()));
    }

    /**
     * Does a task's reading in the snapshot of its source, for as long as there is one.
     *
     * @param tidy as for {@link Database#stream}
     */
    static void read(JdbcSource source, TaskContext task, boolean tidy, Session.Work work) throws SQLException {
        Database database = source.database();
        State shared = task.snapshotState();
        if (!source.isSelect() || !shared.has(database.resource())) {
            if (task.attempt() > 1 && shared.has(WHOLE) && shared.flag(WHOLE)) {
                task.message(OUTSIDE, source.name());
            }
            database.stream(tidy, work);
            return;
        }
        String name = shared.text(database.resource());
        if (!name.isEmpty()) {
            database.stream(tidy, session -> readJoined(source, task, session, name, work));
            return;
        }
        Optional<DatabaseSnapshot> held = task.snapshot()
                .map(job -> ((ReadSnapshot) job).byUrl.get(database.url().text()));
        Session.Work confirmed = session -> {
            work.run(session);
            Snapshots means = source.dialect().snapshots().orElseThrow();
            means.confirm(session);
            if (source instanceof JdbcSource.Table) {
                means.rewind(session);
            }
        };
        if (held.isEmpty() || !held.get().lend(task, confirmed)) {
            lost(source, task);
            database.stream(tidy, work);
        }
    }

    private static void readJoined(JdbcSource source, TaskContext task, Session session, String name, Session.Work work)
            throws SQLException {
        Snapshots means = source.dialect().snapshots().orElseThrow();
        try {
            means.join(session, name);
        } catch (SQLException e) {
            session.rethrowIfPassing(e);
            session.connection().endTransactions();
            lost(source, task);
            work.run(session);
            return;
        }
        session.enterSnapshot(means);
        work.run(session);
        means.confirm(session);
        if (source instanceof JdbcSource.Query) {
            session.leaveSnapshot();
        }
    }

    private static void lost(JdbcSource source, TaskContext task) {
        if (source.config().has(MigrationParameters.MIRROR)) {
            throw new JobException("the snapshot of " + source.database().location()
                    + " was lost with its connection; run the job again, which copies afresh");
        }
        task.message(OUTSIDE, source.name());
        task.warn("the snapshot of " + source.database().location() + " was lost with its connection, so the rest"
                + " of the rows are read as they are now");
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public Optional<String> confinement() {
        return confined
                ? Optional.of("only its connections are in the source's snapshot; to spread the job at any price, give"
                        + " the reader \"snapshot\": false")
                : Optional.empty();
    }

    @Override
    public int mostChannels() {
        return mostChannels;
    }

    @Override
    public boolean isWhole() {
        return whole && !context.messages().containsKey(OUTSIDE);
    }

    @Override
    public void close() {
        try {
            if (queried) {
                byUrl.values().forEach(DatabaseSnapshot::commit);
            }
        } finally {
            queried = false;
            byUrl.values().forEach(DatabaseSnapshot::close);
        }
    }
}
