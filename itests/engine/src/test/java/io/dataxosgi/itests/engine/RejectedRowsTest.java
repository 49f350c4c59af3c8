package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RejectedRowsTest {
    private final LedgerWriter target = new LedgerWriter();

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void createEngine() {
        engine = new TestEngine(folder)
                .with("r", new Numbers())
                .with("w", target)
                .with("t", Scripted.transformer(row -> {
                    long n = row.asLong(0);
                    row.set(0, n + 100);
                    if (n == 5) {
                        throw new DataException("five", "");
                    }
                    return true;
                }));
    }

    @Test
    void eachStageKeepsTheRowWithItsPlaceAndReason() throws IOException {
        assertThat(Files.readAllLines(rejectedFile()))
                .containsExactly(
                        json(
                                "{'format':1,'stage':'read','plugin':'r','source':'numbers','line':4,'column':0,'reason':'unlucky',"
                                        + "'names':['n'],'values':['x3']}"),
                        json("{'format':1,'stage':'transform','plugin':'t','source':'numbers','line':6,'reason':'five',"
                                + "'kinds':['LONG'],'values':['5']}"),
                        json("{'format':1,'stage':'write','plugin':'w','source':'numbers','line':8,'reason':'refused',"
                                + "'detail':'it is 107','kinds':['LONG'],'values':['107']}"));
    }

    @Test
    void mendedRowsPassThroughTheTransformersOnce() throws IOException {
        Path file = rejectedFile();
        String mended = Files.readString(file)
                .replace("x3", "1")
                .replace("[\"5\"]", "[2]")
                .replace("107", "108");
        Files.writeString(file, "\uFEFF" + mended.replace("\n", "\r\n\r\n"));
        target.rows.clear();
        target.steps.clear();

        TestRun replay = engine.run(job(), request -> request.withReplay(file)).assertSucceeded();

        assertThat(target.rows).containsExactly(101L, 102L, 108L);
        assertThat(target.steps).isEmpty();
        assertThat(replay.report().rejectedFile()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'format':1,'stage':'write','values':['1']  | :4: not a rejected row
            {'format':1,'stage':'write'}                | it has no "values"
            {'format':1,'stage':'later','values':['1']} | is not read, transform or write
            {'stage':'write','values':['1']}            | it has no "format"
            // a note                                   | not a rejected row (malformed JSON at column
            {'format':2}                                | :4 has format 2, and this release reads up to format 1
            """)
    void badLineIsFoundBeforeAnyRowIsWritten(String line, String message) throws IOException {
        Path file = rejectedFile();
        Files.writeString(file, Files.readString(file).replace("107", "108") + json(line));
        target.rows.clear();

        assertThat(engine.run(job(), request -> request.withReplay(file)).error())
                .contains(file + ":4", message);
        assertThat(target.rows).isEmpty();
    }

    @Test
    void pipeIsRefusedRatherThanReplayedAsEmpty() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();

        assertThat(engine.run(job(), request -> request.withReplay(pipe)).error())
                .contains("it is a pipe");
    }

    @Test
    void valuesOfEveryKindComeBackExactly() {
        List<Object> row = TestEngine.row(
                null,
                true,
                Long.MIN_VALUE,
                0.1f,
                Float.MIN_VALUE,
                -0.0,
                Double.MAX_VALUE,
                Double.NaN,
                new BigDecimal("1.50"),
                "",
                "a\n\"\u4e2d\u0000\u2028" + "x".repeat(5000),
                new byte[] {0, -1},
                LocalDate.of(-5, 2, 3),
                LocalTime.of(1, 2, 3, 4),
                LocalDateTime.of(12_000, 1, 2, 3, 4, 5, 6),
                Instant.ofEpochSecond(-1, 1));
        List<Object> replayed = new ArrayList<>();
        engine.with(
                "refusing",
                Scripted.writer(context -> batch -> context.reject(batch.row(0), new DataException("no", ""))));
        engine.with(
                "taking",
                Scripted.writer(context ->
                        batch -> IntStream.range(0, batch.row(0).width())
                                .forEach(column -> replayed.add(batch.row(0).value(column)))));
        Path file = engine.write("refusing", "{}", List.of(row))
                .report()
                .rejectedFile()
                .orElseThrow();

        engine.run(TestJob.fromRows(List.of()).to("taking", "{}"), request -> request.withReplay(file))
                .assertSucceeded();

        assertThat(replayed).containsExactlyElementsOf(row);
    }

    @Test
    void jobFailsIfItsDirtyRowsCannotBeKept() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve(".datax")).resolve("rejected"));

        assertThat(engine.run(job()).error()).contains("cannot keep the rejected rows", "DATAX_STATE");
    }

    private Path rejectedFile() {
        return engine.run(job()).assertSucceeded().report().rejectedFile().orElseThrow();
    }

    private static TestJob job() {
        return TestJob.from("r", "{'count': 4}").through("t", "{}").to("w", "{}");
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
