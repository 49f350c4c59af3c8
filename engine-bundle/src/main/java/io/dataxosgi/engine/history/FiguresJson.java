package io.dataxosgi.engine.history;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Describes a job with its task groups and tasks, and works out their rates from an earlier status. */
final class FiguresJson {
    /** A running job's record is rewritten every second, so it must stay small. */
    private static final int MOST_TASKS = 1024;

    private static final long LEAST_TELLING_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final List<RunState> INTEREST =
            List.of(RunState.FAILED, RunState.RUNNING, RunState.KILLED, RunState.WAITING, RunState.SUCCEEDED);

    private final Map<Address, Communication> earlier = new HashMap<>();
    private final Duration window;

    FiguresJson(Communication earlierJob, Duration window) {
        this.window = window;
        remember(earlierJob);
    }

    private void remember(Communication status) {
        earlier.put(status.address(), status);
        status.parts().forEach(this::remember);
    }

    static long rate(long records, Duration time) {
        return Math.max(0, records) * 1000 / Math.max(1, time.toMillis());
    }

    void describeJob(Communication job, Map<Integer, String> nodes, JsonObject json) {
        describe(job, json);
        JsonArray groups = new JsonArray();
        for (Communication group : job.parts()) {
            JsonArray tasks = new JsonArray();
            group.parts().stream()
                    .sorted(Comparator.comparingInt(task -> INTEREST.indexOf(task.state())))
                    .limit(MOST_TASKS / job.parts().size())
                    .sorted(Comparator.comparingInt(task -> task.address().task()))
                    .forEach(task -> tasks.add(part(task.address().task(), task)));
            JsonObject described = part(group.address().group(), group);
            described.addProperty(RunRecord.NODE, nodes.get(group.address().group()));
            described.add(RunRecord.TASKS, tasks);
            groups.add(described);
        }
        json.addProperty("taskCount", job.get(Counter.TASKS));
        if (job.get(Counter.STREAMS) > 0) {
            JsonObject lag = new JsonObject();
            lag.addProperty("seconds", BigDecimal.valueOf(job.get(Counter.LAG_MILLIS), 3));
            lag.addProperty("bytes", job.get(Counter.LAG_BYTES));
            lag.addProperty("retainedBytes", job.get(Counter.RETAINED_BYTES));
            json.add(RunRecord.LAG, lag);
        }
        json.add(RunRecord.GROUPS, groups);
    }

    private JsonObject part(int number, Communication status) {
        JsonObject json = new JsonObject();
        json.addProperty("id", number);
        json.addProperty("attempt", status.attempt());
        describe(status, json);
        return json;
    }

    private void describe(Communication now, JsonObject json) {
        Communication nothing = Communication.waiting(now.address());
        boolean running = now.state() == RunState.RUNNING;
        Communication before = running ? earlier.getOrDefault(now.address(), nothing) : nothing;
        json.addProperty("state", now.state().name());
        json.addProperty("recordsRead", now.recordsRead());
        json.addProperty("recordsWritten", now.recordsWritten());
        json.addProperty("recordsDirty", now.recordsDirty());
        json.addProperty("recordsFiltered", now.recordsFiltered());
        json.addProperty("bytesRead", now.bytesRead());
        json.addProperty("progress", now.state() == RunState.SUCCEEDED ? 1 : Math.floor(now.progress() * 1000) / 1000);
        json.addProperty("recordsPerSecond", running ? rate(now.recordsRead() - before.recordsRead(), window) : 0);
        json.addProperty("bottleneck", bottleneck(now, before));
    }

    private static @Nullable String bottleneck(Communication now, Communication before) {
        long forReader = now.get(Counter.WAIT_READER_NANOS) - before.get(Counter.WAIT_READER_NANOS);
        long forWriter = now.get(Counter.WAIT_WRITER_NANOS) - before.get(Counter.WAIT_WRITER_NANOS);
        long longer = Math.max(forReader, forWriter);
        if (longer < LEAST_TELLING_WAIT_NANOS || longer < 2 * Math.min(forReader, forWriter)) {
            return null;
        }
        return forReader > forWriter ? "reader" : "writer";
    }
}
