package io.dataxosgi.itests.engine;

import static io.dataxosgi.api.communication.RunState.FAILED;
import static io.dataxosgi.api.communication.RunState.KILLED;
import static io.dataxosgi.api.communication.RunState.RUNNING;
import static io.dataxosgi.api.communication.RunState.SUCCEEDED;
import static io.dataxosgi.api.communication.RunState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.engine.Engine;
import io.dataxosgi.engine.EngineLimits;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queue, the history and previews. */
class OperatingTest {
    private static final Set<RunState> ANY = EnumSet.allOf(RunState.class);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private final Semaphore gate = new Semaphore(0);
    private final List<String> started = new CopyOnWriteArrayList<>();
    private TestEngine plugins;
    private Engine engine;

    @BeforeEach
    void startEngine() {
        plugins = new TestEngine(folder)
                .with("r", Scripted.reader(1, context -> Scripted.counting(3)))
                .with("endless", Scripted.reader(2, context -> Scripted.counting(Long.MAX_VALUE)))
                .with("w", Scripted.writer(context -> batch -> {}))
                .with("gated", Scripted.writer(context -> batch -> {
                    started.add(Thread.currentThread().getName());
                    gate.acquire();
                }));
        engine = plugins.open();
    }

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    private static JobRequest job(String reader, String writer) {
        return JobRequest.ofText(
                "job.json",
                TestJob.from(reader, "{}")
                        .to(writer, "{}")
                        .setting("'guarantee': 'none'")
                        .text());
    }

    private RunStatus awaitState(String id, RunState state) {
        return await().atMost(PATIENCE).until(() -> engine.status(id).orElseThrow(), run -> run.state() == state);
    }

    private static JobReport finish(JobRun run) {
        return run.completion().toCompletableFuture().join();
    }

    private List<String> ids(Set<RunState> states, String before, int limit) {
        return engine.runs(states, Optional.ofNullable(before), limit).stream()
                .map(RunStatus::id)
                .toList();
    }

    @Test
    void theDatesOfAQueuedJobCountFromItsSubmission() throws Exception {
        engine.limit(new EngineLimits(1, 1, 100));
        engine.submit(job("r", "gated"));
        String id = engine.submit(JobRequest.ofText("job.json", """
                {"common": {"column": {"timeZone": "GMT+8"}},
                 "job": {"setting": {"name": "${date:today:yyyy-MM-dd'T'HH:mm:ss.SSSXXX}"},
                         "content": [{"reader": {"name": "r"}, "writer": {"name": "w"}}]}}"""));
        gate.release();

        RunStatus run = awaitState(id, RunState.SUCCEEDED);
        assertThat(OffsetDateTime.parse(run.name().orElseThrow()).toInstant()).isEqualTo(run.submitted());
    }

    @Test
    void jobsPastTheLimitWaitInOrderAndAFullQueueRefuses() throws Exception {
        engine.limit(new EngineLimits(1, 3, 100));
        List<String> ids =
                Stream.generate(() -> engine.submit(job("r", "gated"))).limit(4).toList();

        assertThatThrownBy(() -> engine.run(job("r", "w")))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(RefusedException.Reason.QUEUE_FULL))
                .hasMessageContaining("maxQueuedJobs");
        assertThat(engine.load()).isEqualTo(new JobService.Load(1, 3));
        assertThat(finish(engine.check(job("r", "w"), false)).errors()).isEmpty();
        engine.cancel(ids.get(2), "not needed");
        assertThat(engine.await(ids.get(2), PATIENCE).orElseThrow().error()).contains("not needed");

        gate.release();
        awaitState(ids.get(1), RUNNING);
        assertThat(ids(Set.of(WAITING), null, 9)).containsExactly(ids.get(3));
        engine.limit(new EngineLimits(2, 3, 100));
        awaitState(ids.get(3), RUNNING);
        gate.release(2);
        awaitState(ids.get(1), SUCCEEDED);
        awaitState(ids.get(3), SUCCEEDED);
        assertThat(started).hasSize(3).noneMatch(thread -> thread.contains(ids.get(2)));
    }

    @Test
    void aSubmittedJobIsTheFileAsItWasThen() throws Exception {
        engine.limit(new EngineLimits(1, 3, 100));
        engine.submit(job("r", "gated"));
        Path file = Files.writeString(
                folder.resolve("job.json"), job("r", "w").text().orElseThrow());
        String id = engine.submit(JobRequest.at(file.toString()));
        Files.delete(file);

        gate.release();

        assertThat(awaitState(id, SUCCEEDED).figures().recordsWritten()).isEqualTo(3);
        assertThatThrownBy(() -> engine.submit(JobRequest.at(file.toString())))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("no such file");
    }

    @Test
    void aKeyStartsOneRunEvenInARaceAndAcrossARestart() throws Exception {
        JobRequest keyed = job("r", "w").withKey("night 1");
        Set<String> ids = IntStream.range(0, 16)
                .parallel()
                .mapToObj(i -> engine.submit(keyed))
                .collect(Collectors.toSet());
        assertThat(ids).hasSize(1);
        awaitState(ids.iterator().next(), SUCCEEDED);

        engine.close();
        engine = plugins.open();

        assertThat(engine.submit(keyed)).isIn(ids);
        assertThatThrownBy(() -> engine.submit(keyed.withVariables(Map.of("day", "2"))))
                .hasMessageContaining("a key of its own");
        assertThat(ids(ANY, null, 9)).hasSize(1);
    }

    @Test
    void aKeyRunsUntilItHasSucceededAndThenDoesNothing() {
        engine.limit(new EngineLimits(1, 3, 2));
        JobRequest keyed = job("r", "gated").withKey("night 1");
        assertThat(finish(engine.run(job("r", "nosuch").withKey("night 1"))).errors())
                .isNotEmpty();

        JobRun mended = engine.run(keyed);
        assertThatThrownBy(() -> engine.run(keyed)).hasMessageContaining(mended.id() + " has this idempotency key");
        gate.release(9);
        assertThat(finish(mended).errors()).isEmpty();
        // That drops the failed run from the history, which must not take the key along.
        finish(engine.run(job("r", "w")));
        JobReport repeat = finish(engine.run(keyed));

        assertThat(repeat.isRepeat()).isTrue();
        assertThat(repeat.totals().state()).isEqualTo(SUCCEEDED);
        assertThat(repeat.toJson()).contains(mended.id(), "\"recordsWritten\":3");
        assertThat(started).hasSize(1);
        assertThatThrownBy(() -> engine.run(keyed.withVariables(Map.of("day", "2"))))
                .hasMessageContaining("a key of its own");
    }

    @Test
    void anotherProcessSeesAChangeOfStateAtOnce() {
        engine.limit(new EngineLimits(1, 1, 100));
        String first = engine.run(job("r", "gated")).id();
        String second = engine.run(job("r", "gated")).id();
        try (Engine other = plugins.open()) {
            assertThat(other.status(first).orElseThrow().state()).isEqualTo(RUNNING);
            assertThat(other.status(second).orElseThrow().state()).isEqualTo(WAITING);

            engine.limit(new EngineLimits(2, 1, 100));

            assertThat(other.status(second).orElseThrow().state()).isEqualTo(RUNNING);
        }
    }

    @Test
    void aSubmittedJobWithAnUnsetVariableGetsNoRun() {
        JobRequest job = JobRequest.ofText(
                "job.json",
                TestJob.from("r", "{}")
                        .to("w", "{}")
                        .setting("'name': '${day}'")
                        .text());

        assertThatThrownBy(() -> engine.submit(job)).hasMessageContaining("${day} is not set");
        assertThat(ids(ANY, null, 9)).isEmpty();
    }

    @Test
    void theHistoryIsPagedFilteredAndBoundedWithItsLogsAndKeys() throws Exception {
        engine.limit(new EngineLimits(1, 3, 4));
        RunStatus oldest = awaitState(engine.submit(job("r", "w").withKey("k")), SUCCEEDED);
        assertThat(oldest.logFile().orElseThrow()).exists();
        List<String> ids = Stream.of("w", "nosuch", "w", "w")
                .map(writer -> finish(engine.run(job("r", writer))).id())
                .toList();

        assertThat(ids(ANY, null, 2)).containsExactly(ids.get(3), ids.get(2));
        assertThat(ids(ANY, ids.get(2), 9)).containsExactly(ids.get(1), ids.get(0));
        assertThat(ids(Set.of(FAILED), null, 9)).containsExactly(ids.get(1));
        assertThat(oldest.logFile().orElseThrow()).doesNotExist();
        assertThat(folder.resolve(".datax/runs/keys")).isEmptyDirectory();
        assertThat(folder.resolve(".datax/runs/live")).isEmptyDirectory();
        assertThat(engine.status("../failed/" + ids.get(1))).isEmpty();
    }

    @Test
    void aRunThatOutlastsManyOthersIsStillThereWhenItEnds() {
        engine.limit(new EngineLimits(2, 0, 1));
        JobRun slow = engine.run(job("r", "gated"));
        finish(engine.run(job("r", "w")));
        gate.release();

        assertThat(finish(slow).logFile().orElseThrow()).exists();
        assertThat(ids(ANY, null, 9)).containsExactly(slow.id());
    }

    @Test
    void aStatusShowsTheTasksAndTheSlowSide() {
        plugins.with("slow", Scripted.writer(context -> batch -> Thread.sleep(20)));
        engine = plugins.open();
        JobRun run = engine.run(job("endless", "slow"));

        RunStatus.Figures figures = await().atMost(PATIENCE)
                .until(
                        () -> engine.status(run.id()).orElseThrow().figures(),
                        now -> now.bottleneck().equals(Optional.of("writer")) && now.recordsPerSecond() > 0);

        assertThat(figures.parts().get(0).parts())
                .extracting(RunStatus.Figures::state)
                .containsExactly(RUNNING, WAITING);
        run.cancel("seen");
        finish(run);
        assertThat(engine.status(run.id())
                        .orElseThrow()
                        .figures()
                        .parts()
                        .get(0)
                        .parts())
                .extracting(RunStatus.Figures::state)
                .containsExactly(KILLED, WAITING);
    }

    @Test
    void aSideThatIsStuckForGoodShowsAsTheSlowOne() {
        plugins.with("stuck", Scripted.reader(1, context -> out -> gate.acquire()));
        engine = plugins.open();

        Map.of("reader", job("stuck", "w"), "writer", job("endless", "gated")).forEach((side, job) -> {
            String id = engine.run(job).id();
            await().atMost(PATIENCE).untilAsserted(() -> {
                RunStatus.Figures figures = engine.status(id).orElseThrow().figures();
                assertThat(figures.recordsPerSecond()).isZero();
                assertThat(figures.bottleneck()).contains(side);
            });
        });
    }

    @Test
    void aStoredRecordOfFormat1OpensAndOthersHarmNoListing() throws Exception {
        Path failed = Files.createDirectories(folder.resolve(".datax/runs/failed"));
        try (InputStream sample = getClass().getResourceAsStream("/history-format-1.json")) {
            Files.copy(sample, failed.resolve("20250701-020000-00000003.json"));
        }
        Path newer = Files.writeString(failed.resolve("20250701-020000-00000001.json"), "{\"format\": 2}");
        Files.writeString(failed.resolve("20250701-020000-00000002.json"), "{\"format\": 1, \"ru");

        RunStatus run = engine.runs(ANY, Optional.empty(), 9).get(0);

        assertThat(ids(ANY, null, 9)).hasSize(1);
        assertThat(run.name()).contains("orders");
        assertThat(run.elapsed()).isEqualTo(Duration.ofMillis(1250));
        assertThat(run.figures().parts().get(0).parts().get(0).recordsRead()).isEqualTo(4);
        assertThat(run.toJson(true)).contains("card 4111");
        assertThat(run.toJson(false)).doesNotContain("4111", "logFile").contains("\"recordsDirty\":1");
        assertThatThrownBy(() -> engine.status("20250701-020000-00000001")).hasMessageContaining("format 2");

        engine.limit(new EngineLimits(1, 0, 1));
        finish(engine.run(job("r", "w")));
        assertThat(failed.toFile().list()).containsExactly(newer.getFileName().toString());
    }

    @Test
    void aPreviewStopsAnEndlessReaderAndLeavesNoTrace() {
        List<List<String>> shown = new ArrayList<>();
        JobListener listener = new JobListener() {
            @Override
            public void preview(List<String> columns, List<List<String>> rows) {
                shown.addAll(rows);
            }
        };

        assertThat(finish(engine.preview(job("endless", "gated").withListener(listener), 2))
                        .errors())
                .isEmpty();

        assertThat(shown).containsExactly(List.of("0"), List.of("1"));
        assertThat(started).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }
}
