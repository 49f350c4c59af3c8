package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples are what a release stored. Never rewrite them: a new format gets samples of its own. */
class StoredFormatsTest {
    private final List<List<Object>> written = new ArrayList<>();

    @TempDir
    Path folder;

    /** The writer keeps no ledger, so only the task's progress file can tell where to go on. */
    @Test
    void journalOfFormat1IsResumed() throws Exception {
        TestRun run = engine().withStateFrom(sample("state-format-1"))
                .run(TestJob.from("r", "{'count': 10}").to("w", "{}").setting("'guarantee': 'resumable'"));

        assertThat(run.assertSucceeded().report().resumes()).isPresent();
        assertThat(written).flatMap(row -> row).containsExactly(17L, 18L, 19L);
        assertThat(run.totals().recordsRead()).isEqualTo(20);
        assertThat(run.totals().recordsWritten()).isEqualTo(18);
        assertThat(run.totals().messages().get("read")).hasSize(20);
        assertThat(run.report().rejectedReasons()).isEqualTo(Map.of("column[0]: unlucky", 2L));
        assertThat(run.report().rejectedFile().orElseThrow()).content().contains("x3", "x13");
    }

    @Test
    void rejectedRowsOfFormat1AreReplayed() throws Exception {
        Path file = sample("rejected-format-1.jsonl");

        engine().run(Scripted.job(), request -> request.withReplay(file)).assertSucceeded();

        assertThat(written)
                .usingRecursiveComparison()
                .isEqualTo(List.of(
                        TestEngine.row("7", "Ely", null),
                        TestEngine.row(5L, "\u4e2d\n"),
                        TestEngine.row(
                                null,
                                true,
                                0.1f,
                                -2.5,
                                new BigDecimal("1.50"),
                                new byte[] {0, -1},
                                LocalDate.parse("2024-02-29"),
                                LocalTime.parse("01:02:03.000000004"),
                                LocalDateTime.parse("2024-03-10T05:09:41.604817"),
                                Instant.parse("2024-03-10T01:02:03.000004Z"))));
    }

    private TestEngine engine() {
        return new TestEngine(folder)
                .with("r", new Numbers())
                .with(
                        "w",
                        Scripted.writer(context ->
                                batch -> batch.forEach(row -> written.add(IntStream.range(0, row.width())
                                        .mapToObj(row::value)
                                        .toList()))));
    }

    private static Path sample(String name) throws URISyntaxException {
        return Path.of(StoredFormatsTest.class.getResource("/" + name).toURI());
    }
}
