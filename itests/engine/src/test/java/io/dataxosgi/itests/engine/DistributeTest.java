package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The mode distribute, between engines that share nothing but the target. */
@Timeout(120)
class DistributeTest {
    private static final List<Long> CLEAN = LongStream.range(0, 40)
            .filter(n -> n % 10 != 3 && n % 10 != 7)
            .boxed()
            .toList();
    private static final String RESUMABLE = "'guarantee': 'resumable', 'checkpointMillis': 0";

    @TempDir
    Path folder;

    private final MemoryCluster cluster = new MemoryCluster();
    private final LedgerWriter target = new LedgerWriter();
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    private final CompletableFuture<Void> thaw = new CompletableFuture<>();

    @AfterEach
    void thawAll() {
        thaw.complete(null);
    }

    @Test
    void theResultIsThatOfOneProcess() throws IOException {
        cluster.add("a", node(new Numbers(), target));
        cluster.add("b", node(new Numbers(), target));
        Numbers home = new Numbers();
        home.before = n -> {
            throw new JobException("read on the submitting node");
        };
        TestRun spread = start(node(home, target), job()).await().assertSucceeded();
        TestRun alone = node(new Numbers(), new LedgerWriter()).run(job()).assertSucceeded();

        assertThat(target.rows).containsExactlyInAnyOrderElementsOf(CLEAN);
        assertThat(spread.shown()).anyMatch(line -> line.contains("channels: 1 on a, 1 on b"));
        assertThat(spread.totals().recordsWritten()).isEqualTo(CLEAN.size());
        assertThat(spread.totals().messages().get("read"))
                .containsExactlyInAnyOrderElementsOf(alone.totals().messages().get("read"));
        assertThat(spread.dirtyRows()).hasSize(8).containsExactlyInAnyOrderElementsOf(alone.dirtyRows());
        assertThat(spread.report().rejectedReasons()).isEqualTo(alone.report().rejectedReasons());
        assertThat(rejected(spread)).isEqualTo(rejected(alone));
    }

    @ParameterizedTest
    @CsvSource({"false, 'channels: 1 on a, 1 on b'", "true, 'all tasks run on this node, as it is held here'"})
    void tasksGetTheReadersSnapshotWhereverTheyMayRun(boolean confined, String placement) {
        List<String> events = new CopyOnWriteArrayList<>();
        Snapshot held = new Snapshot() {
            @Override
            public State state() {
                return State.EMPTY.with("moment", "noon");
            }

            @Override
            public Optional<String> confinement() {
                return confined ? Optional.of("it is held here") : Optional.empty();
            }

            @Override
            public boolean isWhole() {
                return true;
            }

            @Override
            public void close() {
                events.add("released");
            }
        };
        Reader reader = new Reader() {
            @Override
            public PluginSpec spec() {
                return new Numbers().spec;
            }

            @Override
            public Job job(Config config, JobContext context) {
                return new Job() {
                    @Override
                    public List<Split> split(int advice) {
                        return List.of(Split.of(State.EMPTY), Split.of(State.EMPTY));
                    }

                    @Override
                    public Optional<Snapshot> snapshot(int channels) {
                        return Optional.of(held);
                    }

                    @Override
                    public void post() {
                        events.add("post");
                    }
                };
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return out -> events.add(context.snapshotState().text("moment") + " "
                        + context.snapshot().isPresent());
            }
        };
        cluster.add("a", node(reader, target));
        cluster.add("b", node(reader, target));
        TestRun run = start(node(reader, target), job()).await().assertSucceeded();

        assertThat(run.shown()).anyMatch(line -> line.contains(placement));
        assertThat(events).containsExactly("noon " + confined, "noon " + confined, "released", "post");
        assertThat(run.report().toJson()).contains("\"oneSnapshot\": true");
    }

    @Test
    void theErrorLimitIsTheWholeJobs() {
        cluster.add("a", node(new Numbers(), target));
        cluster.add("b", node(new Numbers(), target));
        assertThat(start(node(new Numbers(), target), job().setting("'errorLimit': {'record': 5}"))
                        .await()
                        .error())
                .contains("more than job.setting.errorLimit.record (5)", "The first: numbers, line ");
    }

    @Test
    void aWorkersFailureNamesThePlaceAndHidesTheSecrets() {
        Reader failing = new Reader() {
            @Override
            public PluginSpec spec() {
                return new Numbers().spec;
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                String key = config.get(Parameter.text("key", ""));
                context.logger().log(Level.INFO, "using " + key);
                throw config.error(
                        Parameter.text("url", ""), config.get(Parameter.text("url", "")) + " refuses " + key);
            }
        };
        cluster.add("a", node(failing, target));
        TestRun run = start(
                        node(new Numbers(), target),
                        TestJob.from("r", "{'key': 'Open-Sesame-1',\n'url': 1.50}")
                                .to("w", "{}"))
                .await();
        assertThat(run.error()).isEqualTo("job.json:3: reader.parameter.url: 1.50 refuses ****");
        assertThat(run.logText()).contains("on a: using ****").doesNotContain("Sesame");
    }

    @Test
    void aLostWorkersTaskGoesOnFromItsCheckpointAndKeepsItsRejectedRows() throws Exception {
        MemoryCluster.Member frozen = cluster.add("a", node(frozenAt(13), target));
        cluster.add("b", node(new Numbers(), target));
        CountDownLatch sealed = new CountDownLatch(1);
        target.before = step -> {
            if (step.equals("sealed") && target.rows.contains(12L)) {
                sealed.countDown();
            }
        };
        TestRun run = start(node(new Numbers(), target), job().channels(1).setting(RESUMABLE));
        reached.join();
        sealed.await();
        frozen.lose();
        run.await().assertSucceeded();
        thaw.complete(null);
        frozen.awaitEnd();

        assertThat(run.report().warnings())
                .containsKey("a was lost (it has left the cluster); task group 0 moves to b");
        assertThat(run.totals().recordsRead()).isEqualTo(40);
        // The rows that the frozen worker rejects after the thaw cannot be kept, so it seals nothing more.
        assertThat(target.rows).containsExactlyInAnyOrderElementsOf(CLEAN);
        assertThat(rejected(run)).hasSize(8).doesNotHaveDuplicates();
    }

    @Test
    void aMovedTaskHasAnAttemptOfItsOwn() {
        List<String> attempts = new CopyOnWriteArrayList<>();
        Writer idempotent = Scripted.writer(
                new Writer.Job() {
                    @Override
                    public Writer.Delivery delivery() {
                        return Writer.Delivery.IDEMPOTENT;
                    }
                },
                context -> batch -> attempts.add(context.taskId() + "/" + context.attempt()));
        MemoryCluster.Member frozen = cluster.add("a", node(frozenAt(25), idempotent));
        TestRun run = start(node(new Numbers(), idempotent), job().channels(1));
        reached.join();
        frozen.lose();
        assertThat(run.await().assertSucceeded().totals().recordsRead()).isEqualTo(40);
        // The first task runs again if its success was not yet reported.
        assertThat(attempts).startsWith("0/1").endsWith("1/2").doesNotHaveDuplicates();
        assertThat(run.report().warnings())
                .containsKey("a was lost (it has left the cluster); task group 0 moves to this node");
    }

    @Test
    void byDefaultALostTaskMovesAndDoublesNoRow() {
        MemoryCluster.Member frozen = cluster.add("a", node(frozenAt(5), target));
        cluster.add("b", node(new Numbers(), target));
        TestRun run = start(node(new Numbers(), target), job().channels(1));
        reached.join();
        frozen.lose();
        run.await().assertSucceeded();
        assertThat(target.rows).containsExactlyElementsOf(CLEAN);
    }

    @Test
    void withoutAGuaranteeALostTaskThatCouldDoubleRowsFailsTheJob() {
        MemoryCluster.Member frozen = cluster.add("a", node(frozenAt(5), target));
        cluster.add("b", node(new Numbers(), target));
        TestRun run = start(node(new Numbers(), target), job().channels(1).setting("'guarantee': 'none'"));
        reached.join();
        frozen.lose();
        assertThat(run.await().error())
                .startsWith("a was lost")
                .contains("task 0 cannot start again", "w would write its rows twice", "job.setting.guarantee");
        assertThat(target.rows).isEmpty();
    }

    @Test
    void aDrainedNodeEndsTheTaskThatCannotMoveAndHandsOverTheRest() throws InterruptedException {
        Numbers slow = frozenAt(5);
        MemoryCluster.Member drained = cluster.add("a", node(slow, target));
        Numbers other = new Numbers();
        List<Long> readByOther = new CopyOnWriteArrayList<>();
        other.before = readByOther::add;
        cluster.add("b", node(other, target));
        TestRun run = start(node(new Numbers(), target), job().channels(1).setting("'guarantee': 'none'"));
        reached.join();
        drained.worker.drain(true);
        assertThat(drained.worker.awaitIdle(Duration.ZERO)).isFalse();
        thaw.complete(null);

        assertThat(run.await().assertSucceeded().report().warnings())
                .containsKey("a is drained; task group 0 moves to b");
        assertThat(drained.worker.awaitIdle(Duration.ZERO)).isTrue();
        assertThat(readByOther).hasSize(20).startsWith(20L);
        assertThat(target.rows).containsExactlyElementsOf(CLEAN);
    }

    @Test
    void aCancellationReachesTheWorkers() throws InterruptedException {
        MemoryCluster.Member busy = cluster.add(
                "a",
                node(
                        Scripted.reader(1, context -> out -> {
                            reached.complete(null);
                            new CountDownLatch(1).await();
                        }),
                        target));
        TestRun run = start(node(new Numbers(), target), job());
        reached.join();
        assertThat(run.cancel().await().totals().state()).isEqualTo(RunState.KILLED);
        assertThat(busy.worker.awaitIdle(Duration.ZERO)).isTrue();
    }

    @Test
    void aNodeWithoutThePluginGetsNoShare() {
        cluster.add("a", new TestEngine(folder).with("r", new Numbers()));
        cluster.add("b", node(new Numbers(), target));
        TestRun run = start(node(new Numbers(), target), job()).await().assertSucceeded();
        assertThat(run.shown())
                .anyMatch(line -> line.contains("a gets no share of the job: it lacks w 0.0.0"))
                .anyMatch(line -> line.contains("channels: 2 on b"));
    }

    @Test
    void aNodeWithoutAPluginThatAnotherUsesGetsNoShare() {
        Transformer user = new Transformer() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Leaves its work to another.");
            }

            @Override
            public List<Parameter<?>> uses(Config config, Context context) {
                return context.plugin(Transformer.class, "used", config.place())
                        .spec()
                        .parameters();
            }

            @Override
            public Step step(Config config, TaskContext context) throws Exception {
                return context.plugin(Transformer.class, "used", config.place()).step(config, context);
            }
        };
        cluster.add("a", node(new Numbers(), target).with("user", user));
        cluster.add("b", node(new Numbers(), target).with("user", user).with("used", new Tripwire()));
        TestEngine home = node(new Numbers(), target).with("user", user).with("used", new Tripwire());

        TestRun run = start(home, job().through("user", "{}")).await().assertSucceeded();

        assertThat(run.shown())
                .anyMatch(line -> line.contains("a gets no share of the job: it lacks used 0.0.0"))
                .anyMatch(line -> line.contains("channels: 2 on b"));
        assertThat(target.rows).containsExactlyInAnyOrderElementsOf(CLEAN);
    }

    @ParameterizedTest
    @CsvSource({
        "job, '', home",
        "job, share, home",
        "job, shared/in/deeper, home",
        "task, '', home",
        "job, shared, away",
        "task, shared, away"
    })
    void aJobThatUsesTheDiskRunsOnTheSubmittingNodeUnlessThePathIsShared(String phase, String shared, String expected) {
        Function<String, Reader> files = place -> new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Names a file.");
            }

            @Override
            public Job job(Config config, JobContext context) throws Exception {
                if (phase.equals("job")) {
                    context.resolve("shared/in");
                }
                return Reader.super.job(config, context);
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                context.resolve("shared/in");
                return out -> context.message("place", place);
            }
        };
        cluster.add("a", node(files.apply("away"), target));
        TestRun run = start(node(files.apply("home"), target), job().setting("'sharedPaths': ['" + shared + "']"))
                .await()
                .assertSucceeded();
        assertThat(run.totals().messages().get("place")).containsExactly(expected);
    }

    /** Only the lower bound, which no load on the machine can break. */
    @Test
    void theSpeedLimitIsTheWholeJobs() {
        Reader reader = Scripted.reader(4, context -> Scripted.counting(500));
        Writer writer = Scripted.writer(context -> batch -> {});
        cluster.add("a", node(reader, writer));
        cluster.add("b", node(reader, writer));
        TestRun run = start(node(reader, writer), job().speed("{'channel': 4, 'record': 2000}"))
                .await()
                .assertSucceeded();
        assertThat(run.report().transferTime()).isGreaterThan(Duration.ofMillis(850));
    }

    private Numbers frozenAt(long number) {
        Numbers numbers = new Numbers();
        numbers.before = n -> {
            if (n == number) {
                reached.complete(null);
                thaw.join();
            }
        };
        return numbers;
    }

    private TestEngine node(Reader reader, Writer writer) {
        return new TestEngine(folder).with("r", reader).with("w", writer);
    }

    private TestRun start(TestEngine submitter, TestJob job) {
        return submitter.with(cluster).start(job, request -> request.withMode(Scheduler.DISTRIBUTE));
    }

    private static TestJob job() {
        return Scripted.job().channels(2);
    }

    private static List<String> rejected(TestRun run) throws IOException {
        return Files.readAllLines(run.report().rejectedFile().orElseThrow());
    }
}
