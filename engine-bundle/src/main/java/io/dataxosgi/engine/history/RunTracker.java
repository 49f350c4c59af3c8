package io.dataxosgi.engine.history;

import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of a run of this process while it lasts. The run adds to it, and any thread takes snapshots. */
public final class RunTracker {
    private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(2);

    private record Sample(Communication totals, long nanos) {}

    private final String id;
    private final String job;
    private final Instant submitted = Instant.now();
    private final Map<Integer, String> nodes = new TreeMap<>();

    private @Nullable String name;
    private @Nullable String key;
    private @Nullable Instant started;
    private @Nullable Path logFile;
    private @Nullable Path rejectedParts;
    private Map<String, String> plugins = Map.of();
    private Supplier<Communication> totals;
    // Rates are measured from the older one, which is between one and two windows old.
    private Sample older;
    private Sample newer;
    private @Nullable RowsOverTime rowsOverTime;
    private volatile Runnable onChange = () -> {};

    public RunTracker(String id, String job) {
        Communication nothing = Communication.waiting(Address.ofJob(id));
        this.id = id;
        this.job = job;
        this.totals = () -> nothing;
        this.older = new Sample(nothing, System.nanoTime());
        this.newer = older;
    }

    public Instant submitted() {
        return submitted;
    }

    /** The listener hears at once of what a listing shows. It is called with no lock held, as it takes a snapshot. */
    void onChange(Runnable listener) {
        onChange = listener;
    }

    public void named(Optional<String> jobName) {
        synchronized (this) {
            name = jobName.orElse(null);
        }
        jobName.ifPresent(given -> onChange.run());
    }

    public synchronized Optional<String> name() {
        return Optional.ofNullable(name);
    }

    public void started(Path log) {
        synchronized (this) {
            started = Instant.now();
            logFile = log;
        }
        onChange.run();
    }

    public synchronized void uses(Map<String, String> versions) {
        plugins = new TreeMap<>(versions);
    }

    public synchronized void rejectsInto(Path folder) {
        rejectedParts = folder;
    }

    /** A task group goes to a node of the cluster. */
    public synchronized void assigned(int group, String node) {
        nodes.put(group, node);
    }

    /** Rows are about to move. */
    public synchronized void follow(Supplier<Communication> source) {
        totals = source;
        rowsOverTime = new RowsOverTime(System.nanoTime());
        older = new Sample(older.totals(), System.nanoTime());
        newer = older;
    }

    synchronized void keyed(String digest) {
        key = digest;
    }

    String id() {
        return id;
    }

    public synchronized boolean isQueued() {
        return started == null;
    }

    RunState state() {
        return isQueued() ? RunState.WAITING : RunState.RUNNING;
    }

    synchronized RunRecord snapshot() {
        Sample now = new Sample(totals.get(), System.nanoTime());
        if (now.nanos() - newer.nanos() >= WINDOW_NANOS) {
            older = newer;
            newer = now;
        }
        if (rowsOverTime != null) {
            rowsOverTime.add(now.nanos(), now.totals().recordsRead());
        }
        return new RunRecord(describe(now.totals().withState(state(), null), now.nanos()), key);
    }

    /** Whatever the report says replaces what was seen on the way. */
    synchronized RunRecord ended(JobReport report) {
        RunState state = report.totals().state();
        JsonObject json = describe(totals.get().withState(state, null), System.nanoTime());
        JsonParser.parseString(report.toJson()).getAsJsonObject().asMap().forEach(json::add);
        json.addProperty("recordsPerSecond", FiguresJson.rate(report.totals().recordsRead(), report.transferTime()));
        json.remove(RunRecord.REJECTED_PARTS);
        return new RunRecord(json, key).settled();
    }

    private JsonObject describe(Communication now, long nanos) {
        JsonObject json = new JsonObject();
        json.addProperty("id", id);
        json.addProperty("name", name);
        json.addProperty("job", job);
        new FiguresJson(older.totals(), Duration.ofNanos(nanos - older.nanos())).describeJob(now, nodes, json);
        json.add("timeline", rowsOverTime == null ? new JsonArray() : rowsOverTime.toJson());
        json.addProperty("dryRun", false);
        json.addProperty("submitted", text(submitted));
        json.addProperty("started", started == null ? null : text(started));
        long millis = started == null ? 0 : started.until(Instant.now(), ChronoUnit.MILLIS);
        json.addProperty("seconds", BigDecimal.valueOf(millis, 3));
        json.add("error", JsonNull.INSTANCE);
        json.add("warnings", new JsonArray());
        JsonObject versions = new JsonObject();
        plugins.forEach(versions::addProperty);
        json.add("plugins", versions);
        json.addProperty("logFile", logFile == null ? null : logFile.toString());
        json.addProperty(RunRecord.REJECTED_PARTS, rejectedParts == null ? null : rejectedParts.toString());
        return json;
    }

    private static String text(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }
}
