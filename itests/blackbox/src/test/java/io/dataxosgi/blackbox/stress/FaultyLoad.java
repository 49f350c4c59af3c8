package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.FaultProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One load of the fault campaign: it runs a job again and again, under faults at random points, until that succeeds. */
final class FaultyLoad {
    static final int ROWS = 30_000;

    /** Stands for a job that states no guarantee. */
    static final String DEFAULT = "default";

    private static final int ROWS_PER_SECOND = 12_000;
    private static final int MOST_FAILED_RUNS = 30;

    /** A server that the job reaches through a proxy. */
    record Remote(DatabaseServer server, FaultProxy proxy) {}

    private final Installation datax;
    private final Path job;
    private final Path report;
    private final String reader;
    private final FaultSite site;
    private final String guarantee;
    private final Optional<Remote> remote;
    private final Random random;
    private final List<String> faults = new ArrayList<>();

    FaultyLoad(
            Installation datax,
            Path folder,
            String reader,
            FaultSite site,
            String guarantee,
            Optional<Remote> remote,
            Random random) {
        this.datax = datax;
        this.site = site;
        this.guarantee = guarantee;
        this.remote = remote;
        this.random = random;
        this.reader = reader;
        this.job = folder.resolve("job.json");
        this.report = folder.resolve("report.json");
    }

    static boolean isSpoilt(long id) {
        return id % 1000 == 7;
    }

    /** Returns the job's idempotency key, which covers a kill between its success and its exit. */
    private String writeJob(boolean accepting) throws IOException {
        // Unless a guarantee is stated, emptying the target would hide what a second run does.
        boolean replacing = !guarantee.equals("none") && !guarantee.equals(DEFAULT);
        Files.writeString(job, """
                {"job": {"setting": {%s %s "checkpointMillis": 150, "stallSeconds": 4,
                  "speed": {"channel": 2, "record": %d}}, "content": [{"reader": %s, "writer": %s}]}}
                """.formatted(
                        guarantee.equals(DEFAULT) ? "" : "\"guarantee\": \"" + guarantee + "\",",
                        accepting ? "\"errorLimit\": {\"record\": " + ROWS / 1000 + "}," : "",
                        ROWS_PER_SECOND,
                        reader,
                        site.writer(replacing)));
        return UUID.randomUUID().toString();
    }

    /** Returns the faults that struck. A job with no guarantee accepts its dirty rows only once they have failed it. */
    List<String> run(int mostFaults, boolean dirty) throws Exception {
        site.reset();
        boolean accepting = dirty && !guarantee.equals(DEFAULT);
        String key = writeJob(accepting);
        for (int runs = 1; ; runs++) {
            Result result;
            // Some faults are timed from the launch, to hit the first steps; the others from the first row.
            try (Running process = datax.bin(
                            "datax", "run", job.toString(), "--idempotency-key", key, "--report", report.toString())
                    .start()) {
                if (guarantee.equals("none") || random.nextInt(4) > 0) {
                    await().atMost(Running.PATIENCE)
                            .until(() -> process.ended().isDone()
                                    || process.text().contains(" on 2 channels")
                                    || process.text().contains(" on 1 channel"));
                }
                while (faults.size() < mostFaults && !process.ended().isDone()) {
                    strike(process).ifPresent(faults::add);
                }
                result = process.finish();
            }
            // The server keeps the sessions of a dead run, with their locks, for as long as the load lasts.
            remote.ifPresent(link -> link.proxy().disarm());
            if (result.status() == 0) {
                assertThat(accepting).as("the dirty rows were accepted").isEqualTo(dirty);
                remote.ifPresent(link -> link.proxy().reset());
                return faults;
            }
            assertThat(runs)
                    .as("runs, the last of which said:%n%s", result.text())
                    .isLessThan(MOST_FAILED_RUNS);
            if (guarantee.equals("atomic") && site instanceof FaultSite.Table) {
                assertThat(site.ids().size()).as("rows after %s", faults).isIn(1, dirty ? ROWS - ROWS / 1000 : ROWS);
            }
            if (result.text().contains("has no errorLimit")) {
                accepting = dirty;
                key = writeJob(accepting);
            }
        }
    }

    /** The ids in the file of rejected rows, once the report agrees with it. */
    List<Long> rejected() throws IOException {
        JsonObject outcome = JsonParser.parseString(Files.readString(report)).getAsJsonObject();
        JsonElement file = outcome.get("rejectedFile");
        List<String> lines = file.isJsonNull() ? List.of() : Files.readAllLines(Path.of(file.getAsString()));
        assertThat(outcome.get("recordsDirty").getAsLong()).isEqualTo(lines.size());
        assertThat(outcome.get("recordsWritten").getAsLong()).isEqualTo(ROWS - lines.size());
        return lines.stream()
                .map(line -> Long.valueOf(line.replaceFirst(".*\"values\":\\[\"x?(\\d+)\".*", "$1")))
                .toList();
    }

    /** Empty if the process ends first. */
    private Optional<String> strike(Running process) throws Exception {
        int kind = remote.isEmpty() ? 0 : random.nextInt(10);
        if (kind < 3) {
            if (!outlives(process, later())) {
                return Optional.empty();
            }
            if (kind == 2) {
                remote.orElseThrow().server().crashAndRestart();
                return Optional.of("database crash");
            }
            process.kill();
            return Optional.of("kill -9");
        }
        FaultProxy.Moment moment = FaultProxy.Moment.values()[random.nextInt(FaultProxy.Moment.values().length)];
        FaultProxy.Harm harm = FaultProxy.Harm.values()[random.nextInt(FaultProxy.Harm.values().length)];
        boolean kill = random.nextInt(4) == 0;
        if (!outlives(process, remote.orElseThrow().proxy().strike(moment, 1 + random.nextInt(6), harm))) {
            return Optional.empty();
        }
        if (kill) {
            process.kill();
        }
        return Optional.of(harm + " " + moment + (kill ? ", then kill -9" : ""));
    }

    private CompletableFuture<?> later() {
        return new CompletableFuture<>()
                .completeOnTimeout(this, random.nextInt(ROWS * 800 / ROWS_PER_SECOND), TimeUnit.MILLISECONDS);
    }

    private static boolean outlives(Running process, CompletableFuture<?> event) {
        CompletableFuture.anyOf(event, process.ended())
                .orTimeout(Running.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        return event.isDone() && !process.ended().isDone();
    }
}
