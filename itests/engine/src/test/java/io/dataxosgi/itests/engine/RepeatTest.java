package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the same command does after a failure, where the job states no guarantee. */
class RepeatTest {
    private static final JobException CRASH = new JobException("crash");
    private static final String LIMIT = "'errorLimit': {'record': 4}";

    private final Numbers numbers = new Numbers();
    private final LedgerWriter target = new LedgerWriter();
    private final Plain plain = new Plain();

    @TempDir
    Path folder;

    private TestEngine engine;

    /** Keeps each row at once, and can give no guarantee. */
    private static final class Plain implements Writer {
        final List<Long> rows = new CopyOnWriteArrayList<>();
        final List<String> steps = new CopyOnWriteArrayList<>();
        volatile String failing = "";
        volatile int room = Integer.MAX_VALUE;
        volatile PluginSpec spec = PluginSpec.of("Appends.");

        @Override
        public PluginSpec spec() {
            return spec;
        }

        @Override
        public Job job(Config config, JobContext context) {
            if (context.guarantee() != Guarantee.NONE) {
                throw new JobException("no right to keep a ledger");
            }
            boolean clears = config.values().containsKey("clear");
            return new Job() {
                @Override
                public boolean clearsTarget() {
                    return clears;
                }

                @Override
                public boolean holdsAtLeast(String table, long count) {
                    return rows.size() >= count;
                }

                @Override
                public void prepare() {
                    step("prepare");
                    rows.removeIf(row -> clears);
                }

                @Override
                public void post() {
                    step("post");
                }
            };
        }

        @Override
        public Optional<Job> replayJob(Config config, JobContext context) {
            return Optional.of(new Job() {});
        }

        @Override
        public Task task(Config config, State split, WriteContext context) {
            return batch -> batch.forEach(row -> {
                if (rows.size() >= room) {
                    throw CRASH;
                }
                rows.add(row.asLong(0));
                context.written(1);
            });
        }

        private void step(String name) {
            steps.add(name);
            if (failing.equals(name)) {
                failing = "";
                throw CRASH;
            }
        }
    }

    @BeforeEach
    void createEngine() {
        engine = new TestEngine(folder).with("r", numbers).with("w", target).with("plain", plain);
    }

    @Test
    void appendingJobIsResumedAndLeavesNoFolder() throws IOException {
        target.failAt("sealed", 3, CRASH);
        TestRun failed = engine.run(toVault("'count': 20"));

        TestRun again = engine.run(toVault("'count': 20")).assertSucceeded();

        assertThat(again.report().resumes()).contains(failed.report().id());
        assertThat(target.rows).hasSize(32).doesNotHaveDuplicates();
        assertThat(journals()).isEmpty();
    }

    @Test
    void runWithOtherVariablesIsAnotherLoad() {
        TestJob job = toVault("'day': '${day}'");
        target.failAt("sealed", 3, CRASH);
        TestRun monday = engine.run(job, day("mon"));
        int landed = target.rows.size();

        assertThat(engine.run(job, day("tue")).assertSucceeded().report().resumes())
                .isEmpty();
        assertThat(target.rows).hasSize(landed + 32);
        assertThat(engine.run(job, day("mon")).assertSucceeded().report().resumes())
                .contains(monday.report().id());
        assertThat(target.rows).hasSize(64);
    }

    @Test
    void onlyTheSameValuesExcludeEachOther() {
        TestJob job = toVault("'day': '${day}'");
        CompletableFuture<Void> started = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        numbers.before = number -> {
            if (started.complete(null)) {
                released.join();
            }
        };
        TestRun monday = engine.start(job, day("mon"));
        started.join();

        engine.run(job, day("tue")).assertSucceeded();
        String twin = engine.run(job, day("mon")).error();
        released.complete(null);

        monday.assertSucceeded();
        assertThat(twin).contains("another run of this job is under way");
        assertThat(target.rows).hasSize(64);
    }

    @Test
    void editedJobIsRefusedWhileRowsOfItsLoadAreThere() throws IOException {
        Path file = Files.writeString(
                folder.resolve("job.json"), toVault("'count': 20").text());
        target.failAt("sealed", 3, CRASH);
        engine.run(JobRequest.at("job.json")).error();
        List<Long> landed = List.copyOf(target.rows);

        Files.writeString(file, toVault("'count': 30").text());

        assertThat(engine.run(JobRequest.at("job.json")).error())
                .contains("changed in reader.parameter.count", "--restart", "It had written at least");
        assertThat(target.rows).isEqualTo(landed);
        engine.run(JobRequest.at("job.json").withRestart()).assertSucceeded();
        assertThat(journals()).isEmpty();
    }

    @Test
    void repeatOfALoadThatCannotBeResumedIsRefusedWithItsRows() throws IOException {
        plain.room = 11;
        engine.run(toPlain("{}")).error();
        plain.room = Integer.MAX_VALUE;

        assertThat(engine.check(toPlain("{}"), false).error()).contains("at least 11 rows had landed");
        assertThat(engine.run(toPlain("{}")).error())
                .contains("at least 11 rows had landed", "--restart", "\"guarantee\": \"none\"");
        assertThat(plain.rows).hasSize(11);

        plain.rows.clear();
        engine.run(toPlain("{}")).assertSucceeded();
        assertThat(plain.rows).hasSize(36);
        assertThat(journals()).isEmpty();
    }

    @Test
    void writerThatCannotKeepItsLedgerStillLoads() {
        plain.spec = plain.spec.giving(Guarantee.RESUMABLE);
        plain.room = 11;
        assertThat(engine.run(toPlain("{}")).error()).isEqualTo("crash");
        plain.room = Integer.MAX_VALUE;

        assertThat(engine.run(toPlain("{}")).error()).contains("at least 11 rows had landed");
    }

    @Test
    void noneIsDataxsWay() throws IOException {
        plain.room = 11;
        engine.run(toPlain("{}")).error();
        plain.room = Integer.MAX_VALUE;

        engine.run(toPlain("{}").setting("'guarantee': 'none'")).assertSucceeded();

        assertThat(plain.rows).hasSize(11 + 36);
        assertThat(journals()).isEmpty();
    }

    @Test
    void failureBeforeTheFirstRowBlocksNothing() {
        plain.rows.add(-1L);
        numbers.before = number -> {
            throw CRASH;
        };
        engine.run(toPlain("{}")).error();
        numbers.before = number -> {};

        engine.run(toPlain("{}")).assertSucceeded();

        assertThat(plain.rows).hasSize(37);
    }

    @Test
    void jobThatClearsItsTargetIsRepeatedWithNoJournal() throws IOException {
        plain.room = 11;
        engine.run(toPlain("{'clear': true}")).error();
        assertThat(journals()).isEmpty();
        plain.room = Integer.MAX_VALUE;

        engine.run(toPlain("{'clear': true}")).assertSucceeded();

        assertThat(plain.rows).hasSize(36);
    }

    @Test
    void failedPostIsAllThatIsRepeated() {
        plain.failing = "post";
        engine.run(toPlain("{}")).error();

        TestRun again = engine.run(toPlain("{}")).assertSucceeded();

        assertThat(plain.steps).containsExactly("prepare", "post", "post");
        assertThat(plain.rows).hasSize(36);
        assertThat(again.totals().recordsWritten()).isEqualTo(36);
    }

    @Test
    void dirtyRowsFailAJobWithNoLimitUntilTheyAreAccepted() throws IOException {
        TestRun failed = engine.run(toPlain("{}").withoutErrorLimit());

        assertThat(failed.error())
                .contains("4 of 40 rows read were dirty", "\"errorLimit\": {\"record\": 4}", "datax replay", "unlucky");
        assertThat(plain.steps).containsExactly("prepare");
        assertThat(engine.run(toPlain("{}").withoutErrorLimit()).error()).contains("4 of 40 rows read were dirty");

        TestRun accepted = engine.run(toPlain("{}").setting(LIMIT)).assertSucceeded();

        assertThat(plain.steps).containsExactly("prepare", "post");
        assertThat(plain.rows).hasSize(36).doesNotHaveDuplicates();
        assertThat(Files.readAllLines(accepted.report().rejectedFile().orElseThrow()))
                .hasSize(4);
    }

    @Test
    void dirtyRowsThatAreReplayedNoLongerFailTheLoad() throws IOException {
        TestJob job = toPlain("{}").withoutErrorLimit();
        List<String> mended = Files.readAllLines(
                        engine.run(job).report().rejectedFile().orElseThrow())
                .stream()
                .map(line -> line.replace("[\"x", "[\""))
                .toList();

        replay(job, "first.jsonl", mended.subList(0, 3));
        assertThat(engine.run(job).error()).contains("1 of 40 rows read was dirty (beside 3 that replays have loaded)");
        replay(job, "last.jsonl", mended.subList(3, 4));
        engine.run(job).assertSucceeded();

        assertThat(plain.steps).containsExactly("prepare", "post");
        assertThat(plain.rows).hasSize(40).doesNotHaveDuplicates();
    }

    @Test
    void earlierEntryThatClearsTheTargetIsNotRepeatedUnderALaterOne() {
        String text = """
                {'job': {'setting': {'runAllContent': true, 'speed': {'channel': 1}, 'errorLimit': {'record': 99},
                    'checkpointMillis': 0},
                  'content': [
                    {'reader': {'name': 'r', 'parameter': {}}, 'writer': {'name': 'plain', 'parameter': {'clear': 1}}},
                    {'reader': {'name': 'r', 'parameter': {}}, 'writer': {'name': 'w', 'parameter': {}}}]}}""";
        target.failAt("sealed", 3, CRASH);
        engine.run(JobRequest.ofText("job.json", text)).error();

        TestRun again = engine.run(JobRequest.ofText("job.json", text)).assertSucceeded();

        assertThat(plain.steps).containsExactly("prepare", "post");
        assertThat(target.rows).hasSize(32);
        assertThat(again.totals().recordsWritten()).isEqualTo(36 + 32);
        assertThat(again.report().rejectedFile().orElseThrow()).content().hasLineCount(12);
    }

    @Test
    void successIsRecordedBeforeTheJournalGoes() throws IOException {
        Path kept = folder.resolve("kept");
        List<Path> seen = new CopyOnWriteArrayList<>();
        engine.with((Reporter) totals -> {
            if (totals.state().isFinal() && seen.isEmpty()) {
                try {
                    seen.addAll(journals());
                    Files.copy(seen.get(0).resolve("journal.json"), kept);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        engine.run(toVault("'count': 20")).assertSucceeded();
        // As a kill between the two would leave it.
        Files.copy(kept, Files.createDirectories(seen.get(0)).resolve("journal.json"));

        TestRun nextNight = engine.run(toVault("'count': 20")).assertSucceeded();

        assertThat(nextNight.report().resumes()).isEmpty();
        assertThat(target.rows).hasSize(64);
    }

    private void replay(TestJob job, String name, List<String> lines) throws IOException {
        Path file = Files.write(folder.resolve(name), lines);
        engine.run(job, request -> request.withReplay(file)).assertSucceeded();
    }

    private List<Path> journals() throws IOException {
        try (Stream<Path> folders = Files.list(Files.createDirectories(folder.resolve(".datax/jobs")))) {
            return folders.toList();
        }
    }

    private static UnaryOperator<JobRequest> day(String day) {
        return request -> request.withVariables(Map.of("day", day));
    }

    private static TestJob toVault(String reader) {
        return TestJob.from("r", "{'url': 'db', " + reader + "}").to("w", "{}").setting("'checkpointMillis': 0");
    }

    private static TestJob toPlain(String writer) {
        return TestJob.from("r", "{}").to("plain", writer);
    }
}
