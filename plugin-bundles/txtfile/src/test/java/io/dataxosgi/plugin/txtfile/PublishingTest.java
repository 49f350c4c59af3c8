package io.dataxosgi.plugin.txtfile;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.file.OutputNames;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class PublishingTest extends FileTestBase {
    private static final String OLD = new OutputNames("part").next();

    private TestRun writeOneRow(String mode) {
        return engine.write("txtfilewriter", output(mode, ""), List.of(row("new")));
    }

    private Path saveOld(String name) throws IOException {
        return save("out/" + name, "old\n".getBytes(UTF_8));
    }

    /** Registers a reader named "scripted", with one task. */
    private TestJob scripted(Reader.Task task, String writerParameter) {
        engine.with("scripted", new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Runs a test's code.");
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return task;
            }
        });
        return TestJob.from("scripted", "{}").to("txtfilewriter", writerParameter);
    }

    @Test
    void everyTaskPublishesAFileWithTheHeaderEvenIfItHasNoRows() throws IOException {
        TestRun run = engine.run(TestJob.fromRows(List.of(row("a")))
                .to("txtfilewriter", output("append", "'header': ['h']"))
                .channels(3));

        assertThat(run.assertSucceeded().report().notes())
                .containsExactly("Rows are in 3 files: " + folder.resolve("out/part__*"));
        assertThat(outputFiles())
                .allMatch(file -> file.getFileName().toString().matches("part__[0-9a-f_]{36}"))
                .map(Files::readString)
                .containsExactlyInAnyOrder("h\na\n", "h\n", "h\n");
    }

    @Test
    void truncateRemovesOnlyThisWritersFiles() throws IOException {
        List<Path> replaced = List.of(saveOld(OLD), saveOld(OutputNames.staged(OLD, "crashed-run")));
        List<Path> others =
                List.of(saveOld(new OutputNames("part_orders").next()), saveOld("part.csv"), saveOld("parts/x"));

        writeOneRow("truncate").assertSucceeded();

        assertThat(replaced).noneMatch(Files::exists);
        assertThat(others).allMatch(Files::exists);
        assertThat(outputFiles()).hasSize(4);
    }

    @Test
    void appendKeepsEarlierFilesAndNonConflictRefusesThem() throws IOException {
        writeOneRow("nonConflict").assertSucceeded();
        writeOneRow("append").assertSucceeded();

        assertThat(writeOneRow("nonConflict").error()).contains("writeMode", "part__");
        assertThat(outputFiles()).hasSize(2);
    }

    @Test
    void failedReadLeavesTheOldOutputAndNothingElse() throws IOException {
        Path old = saveOld(OLD);
        save("in/good.csv", "1\n".getBytes(UTF_8));
        save("in/late.csv", ("2\n".repeat(50_000) + "x".repeat(200)).getBytes(UTF_8));

        TestRun run = engine.run(TestJob.from("txtfilereader", "{'path': 'in', 'maxRowSize': 100}")
                .to("txtfilewriter", output("truncate", "")));

        assertThat(run.error()).contains("late.csv, line 50001");
        assertThat(outputFiles()).containsExactly(old);
        assertThat(old).hasContent("old");
    }

    @Test
    void exceededErrorLimitPublishesNothing() throws IOException {
        Path old = saveOld(OLD);
        TestJob job = TestJob.fromRows(List.of(row("a"), row("北")))
                .to("txtfilewriter", output("truncate", "'encoding': 'US-ASCII'"))
                .setting("'errorLimit': {'record': 0}");

        assertThat(engine.run(job).error()).contains("errorLimit");
        assertThat(outputFiles()).containsExactly(old);
    }

    @Test
    void cancelledJobLeavesNothing() throws Exception {
        CountDownLatch flowing = new CountDownLatch(200_000);
        TestRun run = engine.start(scripted(
                out -> {
                    while (true) {
                        out.add("row");
                        out.send();
                        flowing.countDown();
                    }
                },
                output("append", "")));
        flowing.await();

        run.cancel().await();

        assertThat(outputFiles()).isEmpty();
    }

    @Test
    void nonConflictAlsoRefusesAFileThatAppearsDuringTheJob() throws IOException {
        assertThat(engine.run(scripted(out -> saveOld(OLD), output("nonConflict", "")))
                        .error())
                .contains(OLD);
        assertThat(outputFiles()).containsExactly(folder.resolve("out").resolve(OLD));
    }

    @Test
    void folderCanBeRewrittenFromItselfWithoutReadingStagedFiles() throws IOException {
        saveOld(OLD);
        saveOld(OutputNames.staged(OLD, "crashed-run"));

        engine.run(TestJob.from("txtfilereader", "{'path': 'out'}").to("txtfilewriter", output("truncate", "")))
                .assertSucceeded();

        assertThat(written()).asString().isEqualTo("old\n");
    }

    @Test
    void checkFindsAFileInPlaceOfTheFolderAndCreatesNothing() throws IOException {
        TestJob job = TestJob.fromRows(List.of()).to("txtfilewriter", output("truncate", ""));

        engine.check(job, false).assertSucceeded();
        assertThat(folder.resolve("out")).doesNotExist();
        save("out", new byte[0]);
        assertThat(engine.check(job, false).error()).contains("is a file");
    }
}
