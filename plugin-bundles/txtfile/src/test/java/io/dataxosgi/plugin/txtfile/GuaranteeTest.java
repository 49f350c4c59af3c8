package io.dataxosgi.plugin.txtfile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.kit.file.OutputNames;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuaranteeTest {
    private static final String ROWS =
            IntStream.range(0, 30).mapToObj(n -> n + ",\"\u4e2d\n" + n + "\"\n").collect(joining());

    private final Tripwire tripwire = new Tripwire();

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void createSource() throws IOException {
        engine = new TestEngine(folder)
                .with("file", new LocalStore())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("sql", new TextFormat.Sql())
                .with("txtfilereader", new TxtFileReader())
                .with("txtfilewriter", new TxtFileWriter());
        Files.writeString(folder.resolve("in.csv"), "id,name\n" + ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'encoding': 'UTF-8'", "'compress': 'gzip'", "'compress': 'bzip2'", "'encoding': 'ISO-2022-JP'"})
    void resumedFileHasEachRowOnceAndShowsOnlyAtTheEnd(String option) throws IOException {
        TestJob job = tripwire.resumable(engine, job("truncate", option));
        int runs = 0;
        TestRun run;
        do {
            assertThat(published()).isEmpty();
            tripwire.tripAt(10);
            run = engine.run(job);
        } while (++runs < 30 && run.report().errors().equals(List.of("tripped")));

        assertThat(run.assertSucceeded().totals().recordsWritten()).isEqualTo(30);
        assertThat(runs).isGreaterThan(2);
        assertThat(files()).hasSize(1);
        assertSameAsSource(option);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'compress': 'zip'", "'encoding': 'UTF-16'"})
    void fileThatCannotBeContinuedIsWrittenAgain(String option) throws IOException {
        TestJob job = tripwire.resumable(engine, job("append", option));
        tripwire.tripAt(10);
        engine.run(job).error();

        assertThat(engine.run(job).assertSucceeded().totals().recordsWritten()).isEqualTo(30);
        assertThat(files()).hasSize(1);
        assertSameAsSource(option);
    }

    @Test
    void changedSourceIsRefusedAndARestartClearsWhatWasStaged() throws IOException {
        TestJob job = tripwire.resumable(engine, job("append", "'encoding': 'UTF-8'"));
        tripwire.tripAt(10);
        engine.run(job).error();
        Files.writeString(folder.resolve("in.csv"), "id,name\n1,a\n");

        assertThat(engine.run(job).error()).contains("in.csv has changed", "--restart");
        engine.run(job, JobRequest::withRestart).assertSucceeded();
        assertThat(files()).singleElement().satisfies(file -> assertThat(file).hasContent("id,name\n1,a"));
    }

    @ParameterizedTest
    @CsvSource({"resumable, truncate", "atomic, truncate", "atomic, nonConflict"})
    void nextRunCompletesAPublicationThatWasCutOff(String guarantee, String mode) throws IOException {
        if (mode.equals("truncate")) {
            engine.run(job(mode, "'encoding': 'UTF-8'")).assertSucceeded();
        }
        TestJob job = job(mode, "'encoding': 'UTF-8'").setting("'guarantee': '" + guarantee + "'");
        engine.with("txtfilewriter", dyingAfterTheFirstRename());
        engine.run(job).error();
        engine.with("txtfilewriter", new TxtFileWriter());

        assertThat(engine.run(job).assertSucceeded().report().resumes()).isPresent();
        assertThat(files()).hasSize(1);
        assertSameAsSource("'encoding': 'UTF-8'");
    }

    @Test
    void runThatOnlyCompletesALoadDoesNotPassForOneOfANewSource() throws IOException {
        TestJob job = job("append", "'encoding': 'UTF-8'").setting("'guarantee': 'atomic'");
        engine.with("txtfilewriter", dyingAfterTheFirstRename());
        engine.run(job).error();
        engine.with("txtfilewriter", new TxtFileWriter());
        Files.writeString(folder.resolve("in.csv"), "id,name\n99,new\n");

        assertThat(engine.run(job).error()).contains("is now complete, but the source has changed");
        assertThat(files()).hasSize(1);
        assertThat(engine.run(job).assertSucceeded().report().resumes()).isEmpty();
        assertThat(engine.read("txtfilereader", "{'path': 'out'}").rows()).hasSize(2 + 30 + 1);
    }

    @Test
    void mendedFieldsAreParsedAndAddedAsAFileOfTheirOwn() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "name,id\nkept,1\n\\N,two\n");
        TestJob job = job("truncate", "'nullFormat': 'none'");
        Path rejected =
                engine.run(job).assertSucceeded().report().rejectedFile().orElseThrow();
        assertThat(rejected).content().contains("\"line\":3", "\"names\":[\"name\",\"id\"],\"values\":[null,\"two\"]");
        assertThat(engine.verify(job).error()).contains("1 of the source's rows cannot be converted");
        Files.writeString(rejected, Files.readString(rejected).replace("\"two\"]", "\"002\"]"));

        engine.run(job, request -> request.withReplay(rejected)).assertSucceeded();

        assertThat(files())
                .extracting(Files::readString)
                .containsExactlyInAnyOrder("id,name\n1,kept\n", "id,name\n2,none\n");
    }

    @Test
    void verifyFindsAnEditedFileAndRefusesAScript() throws IOException {
        TestJob job = job("truncate", "'encoding': 'UTF-8'");
        engine.run(job).assertSucceeded();
        Path file = files().get(0);
        Files.writeString(file, Files.readString(file).replace("\n7,", "\n77,"));

        assertThat(engine.verify(job).error())
                .contains("id = \"7\", name = \"\u4e2d\\n7\": the target has a row too few", "id = \"77\"");
        String script =
                "{'path': 'out', 'fileName': 'f', 'writeMode': 'append', 'fileFormat': 'sql', 'table': 't', 'quoteChar': '`', 'header': ['a']}";
        assertThat(engine.verify(job.to("txtfilewriter", script)).error()).contains("cannot be read back");
    }

    /** Stands for a process that dies in its commit, so that it does not abort either. */
    private Writer dyingAfterTheFirstRename() {
        TxtFileWriter real = new TxtFileWriter();
        return new Writer() {
            @Override
            public PluginSpec spec() {
                return real.spec();
            }

            @Override
            public Job job(Config config, JobContext context) {
                return new Job() {
                    @Override
                    public void prepare() throws Exception {
                        real.job(config, context).prepare();
                    }

                    @Override
                    public List<Split> split(List<Split> sources) throws Exception {
                        return real.job(config, context).split(sources);
                    }

                    @Override
                    public void commit(List<State> receipts) throws IOException {
                        String name = receipts.get(0).text("name");
                        Path out = folder.resolve("out");
                        Files.move(out.resolve(OutputNames.staged(name, OutputNames.tag(context))), out.resolve(name));
                        abort();
                    }

                    @Override
                    public void abort() {
                        throw new JobException("dead");
                    }
                };
            }

            @Override
            public Task task(Config config, State split, WriteContext context) {
                return real.task(config, split, context);
            }
        };
    }

    private void assertSameAsSource(String option) {
        assertThat(engine.read("txtfilereader", "{'path': 'out', " + option + "}")
                        .assertSucceeded()
                        .rows())
                .isEqualTo(engine.read("txtfilereader", "{'path': 'in.csv'}").rows());
        engine.verify(job("append", option)).assertSucceeded();
    }

    private List<Path> published() throws IOException {
        return files().stream()
                .filter(file -> !file.getFileName().toString().startsWith("."))
                .toList();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder.resolve("out")))) {
            return files.toList();
        }
    }

    private static TestJob job(String mode, String option) {
        return TestJob.from(
                        "txtfilereader",
                        "{'path': 'in.csv', 'nullFormat': '\\\\N', 'column': [{'name': 'id', 'type': 'long'}, 'name']}")
                .to(
                        "txtfilewriter",
                        "{'path': 'out', 'fileName': 'f', 'fileFormat': 'csv', 'header': ['id', 'name'], 'writeMode': '"
                                + mode + "', " + option + "}");
    }
}
