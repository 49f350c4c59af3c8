package io.dataxosgi.engine.history;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run's status, held as the JSON in which it is stored and served.
 *
 * @param key the digest of the key under which it was submitted
 */
record RunRecord(JsonObject json, @Nullable String key) implements RunStatus {
    static final String GROUPS = "taskGroups";
    static final String TASKS = "tasks";
    static final String NODE = "node";
    static final String LAG = "lag";
    /** The folder that takes rejected rows until the run ends. It is stored, but not served. */
    static final String REJECTED_PARTS = "rejectedParts";

    /** A list of what is safe, so that a new key of the report stays hidden until someone has judged it. */
    private static final Set<String> WITHOUT_ROW_DATA = Set.of(
            "id",
            "name",
            "job",
            "state",
            "dryRun",
            "resumes",
            "oneSnapshot",
            "recordsRead",
            "recordsWritten",
            "recordsDirty",
            "recordsFiltered",
            "bytesRead",
            "progress",
            "recordsPerSecond",
            "bottleneck",
            "taskCount",
            "timeline",
            GROUPS,
            LAG,
            "submitted",
            "started",
            "seconds",
            "plugins");

    /** The record of a run whose process died under it. */
    RunRecord abandoned() {
        json.addProperty(
                "error",
                state() == RunState.WAITING
                        ? "the process ended while the job was queued; submit it again"
                        : "the process ended while the job ran, as after kill -9 or a crash, so the counts may be"
                                + " too low; run it again, which doubles no row unless its guarantee is none");
        json.addProperty("state", RunState.FAILED.name());
        json.addProperty("recordsPerSecond", 0);
        return settled();
    }

    /** Nothing goes on in a run that has ended, whatever its parts said last. */
    RunRecord settled() {
        settle(json);
        return this;
    }

    private static void settle(JsonObject part) {
        if (stateOf(part) == RunState.RUNNING) {
            part.addProperty("state", RunState.KILLED.name());
            part.addProperty("recordsPerSecond", 0);
        }
        partsOf(part).forEach(RunRecord::settle);
    }

    @Override
    public String id() {
        return json.get("id").getAsString();
    }

    @Override
    public Optional<String> name() {
        return text(json, "name");
    }

    @Override
    public String job() {
        return json.get("job").getAsString();
    }

    @Override
    public RunState state() {
        return stateOf(json);
    }

    @Override
    public Instant submitted() {
        return Instant.parse(json.get("submitted").getAsString());
    }

    @Override
    public boolean dryRun() {
        return json.get("dryRun").getAsBoolean();
    }

    @Override
    public Optional<Instant> started() {
        return text(json, "started").map(time -> OffsetDateTime.parse(time).toInstant());
    }

    @Override
    public Duration elapsed() {
        return Duration.ofMillis(Math.round(json.get("seconds").getAsDouble() * 1000));
    }

    @Override
    public Figures figures() {
        return figuresOf(json);
    }

    @Override
    public Optional<Lag> lag() {
        return Optional.ofNullable(json.getAsJsonObject(LAG))
                .map(lag -> new Lag(
                        Duration.ofMillis(Math.round(lag.get("seconds").getAsDouble() * 1000)),
                        lag.get("bytes").getAsLong(),
                        lag.get("retainedBytes").getAsLong()));
    }

    @Override
    public Map<String, String> plugins() {
        Map<String, String> versions = new LinkedHashMap<>();
        json.getAsJsonObject("plugins").asMap().forEach((name, version) -> versions.put(name, version.getAsString()));
        return versions;
    }

    @Override
    public Optional<String> error() {
        return text(json, "error");
    }

    @Override
    public Optional<Path> logFile() {
        return text(json, "logFile").map(Path::of);
    }

    @Override
    public List<Path> rejectedFiles() {
        Optional<Path> parts = text(json, REJECTED_PARTS).map(Path::of);
        if (parts.isEmpty()) {
            return text(json, "rejectedFile").map(Path::of).stream().toList();
        }
        try {
            return RecordFiles.names(parts.get()).stream()
                    .sorted()
                    .map(parts.get()::resolve)
                    .toList();
        } catch (IOException e) {
            throw new JobException(
                    "cannot list the rejected rows in " + parts.get() + " (" + e + "); check its rights", e);
        }
    }

    @Override
    public String toJson(boolean details) {
        JsonObject shown = new JsonObject();
        json.keySet().stream()
                .filter(name -> details ? !name.equals(REJECTED_PARTS) : WITHOUT_ROW_DATA.contains(name))
                .forEach(name -> shown.add(name, json.get(name)));
        if (!details) {
            shown.addProperty("error", error().isPresent() ? "Only an administrator can see the cause." : null);
        }
        return shown.toString();
    }

    static Optional<String> text(JsonObject object, String name) {
        return Optional.ofNullable(object.get(name))
                .filter(JsonElement::isJsonPrimitive)
                .map(JsonElement::getAsString);
    }

    private static List<JsonObject> partsOf(JsonObject whole) {
        JsonArray parts = whole.getAsJsonArray(whole.has(GROUPS) ? GROUPS : TASKS);
        return parts == null
                ? List.of()
                : parts.asList().stream().map(JsonElement::getAsJsonObject).toList();
    }

    private static RunState stateOf(JsonObject part) {
        return RunState.valueOf(part.get("state").getAsString());
    }

    private static Figures figuresOf(JsonObject part) {
        boolean job = part.has(GROUPS);
        return new Part(
                job ? -1 : part.get("id").getAsInt(),
                stateOf(part),
                job ? 1 : part.get("attempt").getAsInt(),
                part.get("recordsRead").getAsLong(),
                part.get("recordsWritten").getAsLong(),
                part.get("recordsDirty").getAsLong(),
                part.get("progress").getAsDouble(),
                part.get("recordsPerSecond").getAsLong(),
                text(part, "bottleneck"),
                text(part, NODE),
                partsOf(part).stream().map(RunRecord::figuresOf).toList());
    }

    private record Part(
            int number,
            RunState state,
            int attempt,
            long recordsRead,
            long recordsWritten,
            long recordsDirty,
            double progress,
            long recordsPerSecond,
            Optional<String> bottleneck,
            Optional<String> node,
            List<Figures> parts)
            implements Figures {}
}
