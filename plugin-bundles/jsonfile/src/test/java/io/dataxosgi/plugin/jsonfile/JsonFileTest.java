package io.dataxosgi.plugin.jsonfile;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest {
    private static final String COLUMNS = "'column': ['id', '$.a.b[1]', \"$['x.y']\", 'a']";
    private static final String FIRST =
            "{'id': 12345678901234567890123, 'a': {'b': [0, 1.50], 'c': '] \\' ,'}}".replace('\'', '"');
    private static final String SECOND = "{'x.y': '北\\ud83c\\udf2c', 'id': 2, 'a': null}".replace('\'', '"');

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("file", new LocalStore())
                .with("json", new JsonFormat.Array())
                .with("jsonl", new JsonFormat.Lines())
                .with("jsonfilereader", new JsonFileReader())
                .with("jsonfilewriter", new JsonFileWriter());
    }

    private TestRun read(String text, String members) throws IOException {
        Files.writeString(folder.resolve("in"), text);
        return engine.read("jsonfilereader", "{'path': 'in', " + members + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"A\nB\n", "\ufeffA\r\n\r\n  B", "A\rB\r", "[A,B]", "\ufeff [\r\n A ,\r\n B\r\n]\r\n", "PRETTY"})
    void everyLayoutGivesTheSameExactValues(String layout) throws IOException {
        String text = layout.equals("PRETTY")
                ? (FIRST + "\n" + SECOND).replace("{", "{\n  ")
                : layout.replace("A", FIRST).replace("B", SECOND);

        assertThat(read(text, COLUMNS).assertSucceeded().rows())
                .containsExactly(
                        row(
                                new BigDecimal("12345678901234567890123"),
                                new BigDecimal("1.50"),
                                null,
                                "{\"b\":[0,1.50],\"c\":\"] \\\" ,\"}"),
                        row(2L, null, "北🌬", null));
    }

    @Test
    void rowsOfAnyLengthSurviveTheEdgesOfTheBuffer() throws IOException {
        Random random = new Random(8);
        List<String> texts = Stream.generate(
                        () -> "é\\\"]},".repeat(random.nextInt(random.nextInt(20) == 0 ? 30_000 : 300)))
                .limit(400)
                .toList();
        List<String> rows =
                texts.stream().map(text -> TestEngine.json(Map.of("t", text))).toList();

        for (String file : List.of(String.join("\r\n", rows), rows.toString())) {
            assertThat(read(file, "'column': ['t']").assertSucceeded().rows())
                    .isEqualTo(texts.stream().map(List::of).toList());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{"id": 1}, {"id": 2}              | cut off
            [{"id": 1}, {"id": "2}, {"id": 3}] | cut off
            [{"id": 1}, {"id": x}]             | cannot be told apart
            [{"id": 1} {"id": 2}]              | comma is missing
            [{"id": 1, "id": 1e}]              | cannot be told apart
            [{"id": 1},]                       | a row is missing
            [1, 2] [3, 4]                      | "layout": "lines"
            {"id": "a row that is far too long for the limit"} | maxRowSize
            """)
    void damageThatCouldHideRowsFailsTheJob(String text, String message) throws IOException {
        assertThat(read(text, "'column': ['id'], 'maxRowSize': 32").error()).contains("line 1", message);
    }

    @Test
    void doubtfulRowsAreDirtyWithTheirLinesAndCanBeReplayed() throws IOException {
        TestRun run = read(
                "{\"id\": 1}\n{\"id\": 2, \"id\": 3}\n{\"id\": \"\\ud83c\"}\n7\n{\"id\": 4} x\n{\"id\": \"five\"}",
                "'column': [{'name': 'id', 'type': 'long'}]");

        assertThat(run.assertSucceeded().rows()).containsExactly(row(1L));
        assertThat(String.join("\n", run.dirtyRows()))
                .contains("line 2", "twice", "surrogate", "bare value", "not JSON", "line 6");

        Path mended = Files.writeString(
                folder.resolve("mended"),
                Files.readAllLines(run.report().rejectedFile().orElseThrow())
                        .get(4)
                        .replace("five", "5"));
        TestJob job = TestJob.from("jsonfilereader", "{'path': 'in', 'column': [{'name': 'id', 'type': 'long'}]}")
                .to("jsonfilewriter", "{'path': 'out', 'fileName': 'f', 'naming': 'numbered', 'writeMode': 'append'}");
        engine.run(job, request -> request.withReplay(mended)).assertSucceeded();
        assertThat(folder.resolve("out/f_0")).hasContent("{\"id\":5}");
    }

    @Test
    void arrayAmongObjectsIsDirtyAndNotARowOfNulls() throws IOException {
        TestRun run = read("{\"id\": 1}\n[2]", "'column': ['id']").assertSucceeded();

        assertThat(run.rows()).containsExactly(row(1L));
        assertThat(run.dirtyRows()).singleElement().asString().contains("line 2", "is an array");
    }

    @Test
    void starReadsEveryKey() throws IOException {
        assertThat(read("{\"a\": 1}\n{\"b\": \"x\", \"a\": 2}", "'column': ['*']")
                        .assertSucceeded()
                        .texts())
                .containsExactly(row("1", null), row("2", "x"));
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertThat(read("id,name\n1,a\n", "'column': ['id']").error()).contains("none of the first 2 lines is JSON");
        assertThat(read("{}", "'column': ['$.a[*]']").error()).contains("no wildcard");
        assertThat(read("{\"id\": 1, \"name\": 2}", "'column': ['id', 'nmae']").error())
                .contains("have no nmae", "\"name\"");
        assertThat(read("{\"data\": [{\"id\": 1}]}", "'column': ['id']").error())
                .contains("nor any other");
        Files.write(folder.resolve("in"), "{\"t\": \"é\"}".getBytes(StandardCharsets.UTF_16));
        assertThat(engine.read("jsonfilereader", "{'path': 'in', 'column': ['t']}")
                        .error())
                .contains("UTF-16");
        assertThat(engine.read("jsonfilereader", "{'path': 'in', 'column': ['t'], 'encoding': 'UTF-16'}")
                        .rows())
                .containsExactly(row("é"));
    }

    @Test
    void keyInAnotherCaseMakesItsRowDirtyAndAnAbsentOneIsNull() throws IOException {
        Files.writeString(
                folder.resolve("in"), "{\"id\": 1, \"a\": {\"b\": 2}}\n{\"id\": 2, \"A\": {\"b\": 3}}\n{\"id\": 3}");

        TestRun run = engine.run(TestJob.from("jsonfilereader", "{'path': 'in', 'column': ['id', 'a.b']}")
                .setting("'errorLimit': {'record': 1}"));

        assertThat(run.assertSucceeded().rows()).containsExactly(row(1L, 2L), row(3L, null));
        assertThat(run.dirtyRows()).singleElement().asString().contains("line 2", "the row has \"A\"");
    }

    @Test
    void bytesAndBothInstantsOfARepeatedHourComeBack() {
        List<List<Object>> rows = List.of(
                row(new byte[] {0, -1}, Instant.parse("2025-10-26T00:30:00Z")),
                row(new byte[0], Instant.parse("2025-10-26T01:30:00Z")));
        engine.write(
                        "jsonfilewriter",
                        "{'path': 'out', 'fileName': 'f', 'writeMode': 'truncate', 'header': ['b', 'at']}",
                        rows)
                .assertSucceeded();

        assertThat(engine.read(
                                "jsonfilereader",
                                "{'path': 'out', 'column': [{'name': 'b', 'type': 'bytes'}, {'name': 'at', 'type': 'instant'}]}")
                        .rows())
                .usingRecursiveComparison()
                .isEqualTo(rows);
    }

    @Test
    void incrementalFileThatGrowsGivesOnlyItsNewRows() throws IOException {
        TestJob job = TestJob.from("jsonfilereader", "{'path': 'in', 'incremental': true, 'column': ['id']}")
                .to("jsonfilewriter", "{'path': 'out', 'fileName': 'f', 'naming': 'numbered', 'writeMode': 'append'}")
                .setting("'guarantee': 'resumable'");
        Files.writeString(folder.resolve("in"), "{\"id\": 1}\n");
        engine.run(job).assertSucceeded();
        Files.writeString(folder.resolve("in"), "{\"id\": 1}\n{\"id\": 2}\n");

        engine.run(job).assertSucceeded();

        assertThat(folder.resolve("out/f_1")).hasContent("{\"id\":2}");
    }

    @Test
    void linesThatAreArraysAreReadByIndex() throws IOException {
        assertThat(read("[1, true]\n[2]", "'layout': 'lines', 'column': [{'index': 1}, '$', {'value': 'k'}]")
                        .rows())
                .containsExactly(row(true, "[1,true]", "k"), row(null, "[2]", "k"));
    }

    @Test
    void writerSpellsEachKindAsOtherProgramsExpect() throws IOException {
        engine.write(
                        "jsonfilewriter",
                        "{'path': 'out', 'fileName': 'f', 'naming': 'single', 'writeMode': 'truncate', 'fileFormat': 'json', 'header': ['a', 'b', 'c']}",
                        List.of(
                                row(new BigDecimal("1.50"), "\"🌬\n", null),
                                row(Double.NaN, LocalDateTime.of(2024, 3, 10, 2, 30), Instant.EPOCH)))
                .assertSucceeded();

        assertThat(folder.resolve("out/f")).content(UTF_8).isEqualTo("""
                [
                {"a":1.50,"b":"\\"🌬\\n","c":null},
                {"a":"NaN","b":"2024-03-10T02:30:00","c":"1970-01-01T00:00:00Z"}
                ]
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\n\n", "\r"})
    void channelsShareAFileOfLinesAndGiveTheSameRowsAndLineNumbers(String lineEnd) throws IOException {
        Random random = new Random(4);
        Files.writeString(
                folder.resolve("in"),
                IntStream.range(0, 3000)
                        .mapToObj(id -> "{\"id\": " + id + ", \"t\": \"" + "北".repeat(random.nextInt(90))
                                + (id % 700 == 699 ? "}" : "\"}"))
                        .collect(joining(lineEnd, "\ufeff", "")));

        TestRun whole = readDivided(0);
        TestRun divided = readDivided(100);

        assertThat(whole.rows()).hasSize(2996);
        assertThat(divided.shown()).anyMatch(line -> line.matches(".*: ([2-9]|\\d\\d) tasks.*"));
        assertThat(new HashSet<>(divided.rows())).isEqualTo(new HashSet<>(whole.rows()));
        assertThat(divided.rows()).hasSameSizeAs(whole.rows());
        assertThat(divided.dirtyRows()).hasSize(4).containsExactlyInAnyOrderElementsOf(whole.dirtyRows());
    }

    @ParameterizedTest
    @ValueSource(strings = {"[A,\nA,\nA]", "{\n\"id\": 1\n}\n{\n\"id\": 1\n}\nA"})
    void rowsThatAreNotLinesStayInOneTask(String layout) throws IOException {
        Files.writeString(folder.resolve("in"), layout.replace("A", "{\"id\": 1}"));

        assertThat(readDivided(1).rows()).containsExactly(row(1L, null), row(1L, null), row(1L, null));
    }

    private TestRun readDivided(int splitSize) {
        String reader = "{'path': 'in', 'column': ['id', 't'], 'splitSize': " + splitSize + "}";
        return engine.run(TestJob.from("jsonfilereader", reader).channels(7).setting("'errorLimit': {'record': 4}"))
                .assertSucceeded();
    }
}
