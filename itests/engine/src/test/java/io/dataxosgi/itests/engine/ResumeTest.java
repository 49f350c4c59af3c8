package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.Hook;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResumeTest {
    private static final JobException CRASH = new JobException("crash");
    private static final List<Long> CLEAN = LongStream.range(0, 40)
            .filter(n -> n % 10 != 3 && n % 10 != 7)
            .boxed()
            .toList();

    private final Numbers numbers = new Numbers();
    private final LedgerWriter ledger = new LedgerWriter();

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void createEngine() {
        engine = new TestEngine(folder).with("r", numbers).with("w", ledger);
    }

    @Test
    void everyRowLandsOrIsRejectedOnceWhereverRunsFail() throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 15; round++) {
            ledger.rows.clear();
            TestRun run;
            do {
                String step = List.of("write", "seal", "sealed").get(random.nextInt(3));
                ledger.failAt(step, 1 + random.nextInt(6), CRASH);
                run = engine.run(resumable("{}").channels(1 + random.nextInt(2)));
            } while (run.report().errors().equals(List.of("crash")));

            assertWholeLoad(run);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "prepare, prepare prepare commit post",
        "commit, prepare commit commit post",
        "post, prepare commit post post"
    })
    void nextRunRepeatsOnlyTheStepThatFailed(String step, String steps) throws IOException {
        ledger.failAt(step, 1, CRASH);
        engine.run(resumable("{}")).error();

        assertWholeLoad(engine.run(resumable("{}")));
        assertThat(ledger.steps).containsExactly(steps.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"seal, 3", "sealed, 3", "post, 1"})
    void rowsThatTheTargetPassesOverCountOnceAsFiltered(String step, int time) {
        ledger.passesOver = number -> number % 2 == 0;
        ledger.failAt(step, time, CRASH);
        engine.run(resumable("{}")).error();

        Communication totals = engine.run(resumable("{}")).assertSucceeded().totals();

        assertThat(ledger.rows).hasSize(12);
        assertThat(List.of(totals.recordsRead(), totals.recordsWritten(), totals.recordsFiltered()))
                .containsExactly(40L, 12L, 20L);
    }

    @Test
    void laterStageWaitsForTheEarlierOneAlsoInAResumedLoad() {
        List<Integer> begun = new CopyOnWriteArrayList<>();
        Writer.Job staged = new Writer.Job() {
            @Override
            public List<Split> split(List<Split> sources) {
                return List.of(Split.of(State.EMPTY).inStage(1), Split.of(State.EMPTY));
            }
        };
        engine.with("staged", Scripted.writer(staged, context -> {
            begun.add(context.taskId());
            if (begun.size() <= 2) {
                throw CRASH;
            }
            return batch -> {};
        }));
        TestJob job = resumable("{'count': 2}").to("staged", "{}").channels(2);

        engine.run(job).error();
        engine.run(job).error();
        engine.run(job).assertSucceeded();

        assertThat(begun).containsExactly(1, 1, 1, 0);
    }

    @Test
    void failedHookDoesNotLoadTheRowsAgain() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        engine.with((Hook) (job, totals) -> {
            if (calls.incrementAndGet() == 1) {
                throw CRASH;
            }
        });
        engine.run(resumable("{}")).error();

        assertWholeLoad(engine.run(resumable("{}")));
        assertThat(ledger.steps).containsExactly("prepare", "commit", "post");
        assertThat(calls).hasValue(2);
    }

    @Test
    void runAfterAFinishedOneStartsAfresh() {
        TestRun failed = leaveUnfinished("{}");
        TestRun resumed = engine.run(resumable("{}")).assertSucceeded();
        TestRun fresh = engine.run(resumable("{}")).assertSucceeded();

        assertThat(failed.report().warnings())
                .containsKey(
                        "the load is unfinished; run the job again to continue it, or with --restart to start afresh"
                                + " (the rows that it wrote stay in the target)");
        assertThat(resumed.report().resumes()).contains(failed.report().id());
        assertThat(fresh.report().resumes()).isEmpty();
        assertThat(ledger.rows).hasSize(2 * CLEAN.size());
    }

    @Test
    void changedJobIsRefusedUntilItIsRestarted() throws IOException {
        leaveUnfinished("{'url': 'a'}");
        TestJob changed = resumable("{'url': 'a', 'count': 20}");

        assertThat(engine.check(changed, false).error()).contains("reader.parameter.count");
        assertThat(engine.run(changed).error())
                .contains("is unfinished", "changed in reader.parameter.count", "--restart");
        assertThat(engine.run(TestJob.from("r", "{'url': 'a'}").to("w", "{}").setting("'guarantee': 'none'"))
                        .error())
                .contains("job.setting.guarantee");

        ledger.rows.clear();
        assertWholeLoad(engine.run(changed, JobRequest::withRestart));
    }

    @Test
    void secretsSpeedAndLimitsMayChangeAndAreNotStored() throws IOException {
        leaveUnfinished("{'url': 'db://h/?password=first-secret', 'key': 'first-key'}");
        try (Stream<Path> files = Files.walk(folder.resolve(".datax"))) {
            for (Path file : files.toList()) {
                // An empty file, such as a lock, has nothing to hide.
                if (Files.size(file) > 0) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------");
                }
                assertThat(Files.isDirectory(file) ? "" : Files.readString(file))
                        .doesNotContain("first-");
            }
        }

        assertWholeLoad(engine.run(resumable("{'url': 'db://h/?password=second', 'key': 'other'}")
                .channels(2)
                .setting("'errorLimit': {'record': 8}")));
    }

    @Test
    void jobIsKnownByItsNameOrElseByItsLocations() {
        ledger.failAt("sealed", 2, CRASH);
        engine.run(resumable("{'url': 'a'}").setting("'name': 'nightly'")).error();
        leaveUnfinished("{'url': 'a'}");

        assertThat(engine.run(resumable("{'url': 'b'}"))
                        .assertSucceeded()
                        .report()
                        .resumes())
                .isEmpty();
        assertThat(engine.run(resumable("{'url': 'b'}").setting("'name': 'nightly'"))
                        .error())
                .contains("changed in reader.parameter.url");
    }

    @Test
    void secondCopyIsRefusedWhileTheFirstRuns() throws IOException {
        CompletableFuture<Void> started = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        numbers.before = number -> {
            started.complete(null);
            released.join();
        };
        TestRun first = engine.start(resumable("{}"));
        started.join();

        assertThat(engine.run(resumable("{}")).error()).contains("another run of this job is under way");
        assertThat(engine.run(resumable("{}"), JobRequest::withRestart).error()).contains("under way");
        released.complete(null);
        assertWholeLoad(first);
    }

    @Test
    void checkpointThatWasEditedInTheTargetIsRefused() {
        leaveUnfinished("{}");
        ledger.ledger.replaceAll(
                (task, last) -> new Sealed(last.token().replace("\"to\":20", "\"to\":21"), State.EMPTY));

        assertThat(engine.run(resumable("{}")).error()).contains("is damaged (it is not as it was written)");
    }

    @Test
    void pluginThatDoesNotReadTheStoredStateIsRefused() {
        leaveUnfinished("{}");
        numbers.spec = numbers.spec.readingStateFormats(2);

        assertThat(engine.run(resumable("{}")).error()).contains("this version of r does not read the state format 1");
    }

    @Test
    void newerJournalIsRefusedUntouchedAndADamagedOneCanBeDiscarded() throws IOException {
        leaveUnfinished("{}");
        Path journal;
        try (Stream<Path> files = Files.walk(folder)) {
            journal = files.filter(file -> file.endsWith("journal.json"))
                    .findFirst()
                    .orElseThrow();
        }
        Files.writeString(journal, "{\"format\": 2}");
        assertThat(engine.run(resumable("{}"), JobRequest::withRestart).error()).contains(journal + " has format 2");
        assertThat(journal).hasContent("{\"format\": 2}");

        Files.writeString(journal, "{\"format\": 1, \"loadId\": ");
        assertThat(engine.run(resumable("{}")).error()).contains("cannot read the journal", "--restart");
        engine.run(resumable("{}"), JobRequest::withRestart).assertSucceeded();
    }

    @Test
    void atomicLoadIsKeptOnlyIfItsCommitCannotBeUndone() {
        TestJob job = TestJob.from("r", "{}").to("w", "{}").setting("'guarantee': 'atomic'");
        ledger.failAt("commit", 1, CRASH);
        engine.run(job).error();
        ledger.before = step -> {
            if (step.equals("commit") || step.equals("abort")) {
                throw CRASH;
            }
        };
        engine.run(job).error();
        ledger.before = step -> {};

        assertThat(engine.run(job).assertSucceeded().totals().recordsWritten()).isEqualTo(CLEAN.size());
        assertThat(String.join(" ", ledger.steps)).isEqualTo("prepare commit abort prepare commit abort commit post");
    }

    @Test
    void cancellationEndsAPauseInTheCommitAndAnAbortThatIsStuck() {
        CompletableFuture<Void> committing = new CompletableFuture<>();
        CompletableFuture<Void> pauseEnded = new CompletableFuture<>();
        engine.with("w", new Writer() {
            @Override
            public PluginSpec spec() {
                return ledger.spec();
            }

            @Override
            public Job job(Config config, JobContext context) {
                return new Job() {
                    @Override
                    public void commit(List<State> receipts) {
                        committing.complete(null);
                        context.backOff(9, new TransientException("connection lost", null));
                        pauseEnded.complete(null);
                    }

                    @Override
                    public void abort() {
                        hang();
                    }
                };
            }

            @Override
            public Task task(Config config, State split, WriteContext context) {
                return ledger.task(config, split, context);
            }
        });
        TestRun run =
                engine.start(TestJob.from("r", "{}").to("w", "{}").setting("'guarantee': 'atomic', 'retries': 9"));
        committing.join();

        assertThat(run.cancel().totals().state()).isEqualTo(RunState.KILLED);
        assertThat(pauseEnded).isNotDone();
        assertThat(run.report().warnings())
                .containsKey("w did not clear what it staged in time; the next run sees to it");
    }

    @Test
    void guaranteeThatTheWriterDoesNotGiveIsRefused() {
        TestRun run = engine.run(TestJob.from("r", "{}").setting("'guarantee': 'atomic'"));

        assertThat(run.error()).contains("job.setting.guarantee: memorywriter cannot give \"atomic\"; choose none");
    }

    @Test
    void faultThatMayPassIsRetriedOnlyWhereNoRowCanDouble() throws IOException {
        TransientException lost = new TransientException("connection lost", null);
        ledger.failAt("sealed", 3, lost);
        assertWholeLoad(engine.run(resumable("{}")));

        ledger.failAt("sealed", 1, lost);
        assertThat(engine.run(resumable("{}").setting("'retries': 0")).error()).isEqualTo("connection lost");

        ledger.failAt("write", 1, lost);
        assertThat(engine.run(TestJob.from("r", "{'url': 'x'}").to("w", "{}").setting("'guarantee': 'none'"))
                        .error())
                .isEqualTo("connection lost");
    }

    @Test
    void stallNamesTheSideThatIsStuck() {
        TestJob job =
                TestJob.from("r", "{}").to("w", "{}").setting("'guarantee': 'none', 'stallSeconds': 1, 'retries': 0");
        numbers.before = number -> hang();
        TestRun reading = engine.run(job);
        numbers.before = number -> {};
        ledger.before = step -> {
            if (step.equals("prepare")) {
                hang();
            }
        };
        TestRun preparing = engine.run(job);
        ledger.before = step -> {
            if (step.equals("seal")) {
                hang();
            }
        };

        assertThat(reading.error())
                .startsWith("r made no progress in task 0 for 1 s")
                .contains("stallSeconds");
        assertThat(preparing.error()).startsWith("w made no progress in prepare for 1 s");
        assertThat(engine.run(job).error()).startsWith("w made no progress in task 0 for 1 s");
    }

    private static void hang() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }

    private TestRun leaveUnfinished(String parameter) {
        ledger.failAt("sealed", 3, CRASH);
        TestRun run = engine.run(resumable(parameter));
        assertThat(run.error()).isEqualTo("crash");
        return run;
    }

    private void assertWholeLoad(TestRun run) throws IOException {
        Communication totals = run.assertSucceeded().totals();
        assertThat(ledger.rows).containsExactlyInAnyOrderElementsOf(CLEAN);
        assertThat(List.of(totals.recordsRead(), totals.recordsWritten(), totals.recordsDirty()))
                .containsExactly(40L, 32L, 8L);
        assertThat(totals.messages().get("read")).hasSize(40).doesNotHaveDuplicates();
        assertThat(run.report().rejectedReasons()).isEqualTo(Map.of("column[0]: unlucky", 4L, "refused", 4L));
        assertThat(Files.readAllLines(run.report().rejectedFile().orElseThrow()))
                .hasSize(8)
                .doesNotHaveDuplicates();
    }

    private static TestJob resumable(String parameter) {
        return TestJob.from("r", parameter).to("w", "{}").setting("'guarantee': 'resumable', 'checkpointMillis': 0");
    }
}
