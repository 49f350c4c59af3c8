package io.dataxosgi.plugin.file;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.format.orc.OrcFormat;
import io.dataxosgi.format.parquet.ParquetFormat;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.store.local.LocalStore;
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
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnyStoreAnyFormatTest {
    private static final String MEMORY = "'token': 'open-sesame', 'path': 'mem://here/lake";

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("file", new LocalStore())
                .with("mem", new MemoryStore())
                .with("csv", new TextFormat.Csv())
                .with("jsonl", new JsonFormat.Lines())
                .with("orc", new OrcFormat())
                .with("parquet", new ParquetFormat())
                .with("pairs", new PairsFormat());
    }

    private static String writing(String place, String format) {
        String nulls = format.equals("csv") ? ", 'nullFormat': ''" : "";
        return "{" + place + "', 'fileFormat': '" + format + "', 'fileName': 'part', 'writeMode': 'truncate'" + nulls
                + "}";
    }

    private TestRun copy(String from, String to) {
        return engine.copy(from, to, Map.of(), Endpoint.Existing.REFUSE);
    }

    /** The files are too large for a seek to be a skip. */
    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "orc", "parquet", "pairs"})
    void formatTakesRowsToEachStoreAndBack(String format) throws IOException {
        List<List<Object>> rows = new Random(1)
                .longs(20_000)
                .mapToObj(number -> row("k" + number, "北" + -number))
                .toList();
        Files.write(
                folder.resolve("in"),
                rows.stream().map(pair -> pair.get(0) + "~" + pair.get(1)).toList());
        TestJob source = TestJob.from("filereader", "{'path': 'in', 'fileFormat': 'pairs', 'sign': '~'}");

        for (String place : List.of("'path': 'out", "'path': 'file://" + folder.resolve("a b"), MEMORY)) {
            TestJob job = source.to("filewriter", writing(place, format));
            engine.run(job).assertSucceeded();
            engine.run(job).assertSucceeded();

            String columns = format.equals("jsonl") ? ", 'column': ['k', 'v']" : "";
            TestRun back = engine.read(
                    "filereader", "{" + place + "/*." + format + "', 'fileFormat': '" + format + "'" + columns + "}");
            assertThat(back.assertSucceeded().rows()).isEqualTo(rows);
            if (!format.equals("pairs")) {
                engine.verify(job).assertSucceeded();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void copyKeepsTheSourcesTypes(String format) throws IOException {
        String csv =
                "n,price,day,at,instant,flag,bytes\n7,1.50,2024-03-10,2024-03-10 02:30:00.000001,2024-03-10 02:30:00+00:00,true,\\x6f6b\n,,,,,,\\x\n";
        Files.writeString(folder.resolve("in.csv"), csv);

        copy("in.csv", "rows." + format).assertSucceeded();
        copy("rows." + format, "out.csv").assertSucceeded();

        assertThat(engine.read("filereader", "{'path': 'rows." + format + "', 'fileFormat': '" + format + "'}")
                        .rows()
                        .get(0))
                .startsWith(
                        7L,
                        new BigDecimal("1.50"),
                        LocalDate.of(2024, 3, 10),
                        LocalDateTime.of(2024, 3, 10, 2, 30, 0, 1000),
                        Instant.parse("2024-03-10T02:30:00Z"),
                        true);
        assertThat(folder.resolve("out.csv")).hasContent(csv);
    }

    @Test
    void copyTakesAnExtensionForTheNameOfAFormat() throws IOException {
        Files.writeString(folder.resolve("in.pairs"), "a=1\n");

        copy("in.pairs", "rows.parquet").assertSucceeded();
        copy("rows.parquet", "out.PAIRS").assertSucceeded();

        assertThat(folder.resolve("out.PAIRS")).hasContent("a=1");
        assertThatThrownBy(() -> copy("in.pairs", "out.parqet"))
                .hasMessageContainingAll("there is no format \"parqet\"", "did you mean \"parquet\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "text"})
    void delimitedTextIsNotWrittenUntilTheJobSaysHowToSpellNull(String format) {
        engine.with("text", new TextFormat.Plain());
        String writer = "{'path': 'out', 'fileFormat': '" + format + "', 'fileName': 'part', 'writeMode': 'truncate'}";

        assertThat(engine.write("filewriter", writer, List.of(row("a", null))).error())
                .contains("\"nullFormat\" is missing", "reader the same");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void copyRefusesAnEmptyFile() throws IOException {
        Files.createFile(folder.resolve("in.parquet"));

        assertThatThrownBy(() -> copy("in.parquet", "out.pairs")).hasMessageContaining("in.parquet is empty");
        assertThat(folder.resolve("out.pairs")).doesNotExist();
    }

    @Test
    void keysOfTheStoreAndTheFormatAreCheckedAndTheirSecretsMasked() {
        TestRun run = engine.write("filewriter", writing(MEMORY, "pairs"), List.of(row("a", "b")));

        assertThat(run.assertSucceeded().logText())
                .contains("logged in to here")
                .doesNotContain("open-sesame");
        assertThat(run.report().plugins()).containsKeys("filewriter", "mem", "pairs");
        assertThat(engine.read("filereader", "{'path': 'mem://here/lake', 'fileFormat': 'pairs', 'sgn': ':'}")
                        .error())
                .contains("\"token\" is missing", "did you mean \"sign\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'gs://lake/a'                | path: there is no store "gs"; use one of file, mem, or put its bundle into deploy/
            'mem://me:pw@here/a'         | cannot hold a user or a password
            ['mem://here/a', 'b']        | all must be in one store
            'mem://here/{a'              | brace that is never closed
            'mem://here/day=1/*'         | no file is in or matches
            """)
    void faultyPathIsRefused(String path, String message) {
        assertThat(engine.read("filereader", "{'token': 'open-sesame', 'path': " + path + ", 'fileFormat': 'csv'}")
                        .error())
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in               | a,b c1 d=1/x d=2/y e[1]
            in/d=[!1]        | d=2/y
            in/{c?,d=1/x}    | c1 d=1/x
            in/[a-c]?b       | a,b
            in/e[1]          | e[1]
            in/_*//./        | _tmp/z
            """)
    void globsAreHadoops(String path, String found) throws IOException {
        for (String name : List.of("a,b", "c1", "d=1/x", "d=2/y", "d=2/.y", "e[1]", "_tmp/z")) {
            Files.createDirectories(folder.resolve("in/" + name).getParent());
            Files.writeString(folder.resolve("in/" + name), name);
        }

        TestRun run = engine.read("filereader", "{'path': '" + path + "', 'fileFormat': 'csv', 'fieldDelimiter': ';'}");

        assertThat(run.assertSucceeded().rows().stream().map(cells -> cells.get(0)))
                .containsExactly((Object[]) found.split(" "));
    }

    @Test
    void decimalWithNoKnownSizeGetsEighteenPlacesAndIsDirtyBeyond() throws IOException {
        Files.writeString(folder.resolve("in"), "1.5\n1e-19\n1e20\n");
        TestJob decimals = TestJob.from(
                "filereader",
                "{'path': 'in', 'fileFormat': 'csv', 'column': [{'index': 0, 'name': 'n', 'type': 'double'}]}");

        assertThat(engine.run(decimals.to("filewriter", writing("'path': 'out", "parquet")))
                        .assertSucceeded()
                        .dirtyRows())
                .hasSize(2)
                .allMatch(line -> line.contains("decimal(38,18)"));
        assertThat(engine.read("filereader", "{'path': 'out', 'fileFormat': 'parquet'}")
                        .rows())
                .containsExactly(row(new BigDecimal("1.500000000000000000")));
    }

    @Test
    void linkThatLeadsNowhereFailsOnlyTheJobsThatWantIt() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), "1");
        Files.createSymbolicLink(folder.resolve("in/b.txt"), folder.resolve("gone"));

        assertThat(engine.read("filereader", "{'path': 'in/*.csv', 'fileFormat': 'csv'}")
                        .rows())
                .hasSize(1);
        assertThat(engine.read("filereader", "{'path': 'in', 'fileFormat': 'csv'}")
                        .error())
                .contains("b.txt: no such file");
    }
}
