package io.dataxosgi.plugin.file;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import io.dataxosgi.testkit.server.Duckdb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest extends LakeTestBase {
    private static final String ODD = "id,day,tag⏎1,2026-01-05,a/b:c=d%⏎2,2026-01-05,北 京⏎3,,007⏎4,2026-01-06,";
    private static final String NUMBERED =
            "'column': [{'name': 'id', 'type': 'bigint'}, {'name': 'k', 'type': 'bigint'}, {'name': 'text', 'type': 'string'}]";

    private static String writing(String mode, String members) {
        return "{'path': 'lake', 'fileFormat': 'parquet', 'fileName': 'part', 'writeMode': '" + mode + "', " + NUMBERED
                + ", " + members + "}";
    }

    private List<List<Object>> read(String members) {
        return engine.read(
                        "filereader",
                        "{'path': 'lake', 'fileFormat': 'parquet', 'column': ['id', 'k', 'text']" + members + "}")
                .assertSucceeded()
                .rows();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "orc", "parquet"})
    void foldersAreHivesAndGiveTheirColumnsBack(String format) throws IOException {
        save("in.csv", ODD);

        copy("in.csv", "lake", "partition-by=day,tag", "format=" + format).assertSucceeded();

        assertThat(files("lake"))
                .containsExactly(
                        "day=2026-01-05/tag=a%2Fb%3Ac%3Dd%25/part*." + format,
                        "day=2026-01-05/tag=北 京/part*." + format,
                        "day=2026-01-06/tag=__HIVE_DEFAULT_PARTITION__/part*." + format,
                        "day=__HIVE_DEFAULT_PARTITION__/tag=007/part*." + format);
        assertThat(asCsv("lake")).isEqualTo(ODD);
        assertThat(engine.read(
                                "filereader",
                                "{'path': 'lake', 'fileFormat': '" + format
                                        + "', 'column': ['day', 'id'], 'where': 'id = 4'}")
                        .rows())
                .singleElement()
                .satisfies(cells -> assertThat(cells).hasSize(2).startsWith(LocalDate.of(2026, 1, 6)));
    }

    @Test
    @Tag("slow")
    void duckdbReadsThePartitions() throws Exception {
        save("in.csv", ODD);
        copy("in.csv", "lake.parquet", "partition-by=day,tag").assertSucceeded();
        String query =
                "SELECT id, day, tag FROM read_parquet('lake.parquet/**/*.parquet', hive_partitioning = true, hive_types_autocast = false) ORDER BY id";

        Process duckdb = new ProcessBuilder(
                        Duckdb.programOrSkip().toString(), "-list", "-separator", ",", "-nullvalue", "", "-c", query)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(duckdb.getInputStream().readAllBytes(), UTF_8)
                        .strip()
                        .replace('\n', '⏎'))
                .isEqualTo(ODD);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            day = '2026-01-05'                             | 1 2
            day >= DATE '2026-01-06' OR day IS NULL        | 3 4
            NOT (day < '2026-01-06' OR id = 9)             | 4
            day <> '2026-01-05' and id between 1 and 4     | 4
            tag LIKE '%:_=%' OR "tag" IN ('007', 'x')      | 1 3
            id NOT IN (1, 2.0) AND tag IS NOT NULL         | 3
            day > '2030-01-01'                             |
            """)
    void whereHasTheTruthValuesOfSql(String where, String ids) throws IOException {
        save("in.csv", ODD);
        copy("in.csv", "lake.parquet", "partition-by=day").assertSucceeded();

        for (String source : List.of("in.csv", "lake.parquet")) {
            assertThat(asCsv(source, "where=" + where, "columns=ID").toLowerCase(Locale.ROOT))
                    .isEqualTo(ids == null ? "id" : "id⏎" + ids.replace(' ', '⏎'));
        }
    }

    @Test
    void partitionThatWhereExcludesIsNotOpened() throws IOException {
        engine.write(
                        "filewriter",
                        writing("append", "'partitionBy': 'k'"),
                        List.of(row(1L, 9L, "a"), row(2L, 10L, "b")))
                .assertSucceeded();
        save("lake/k=8/damaged.parquet", "PAR1");

        assertThat(read(", 'where': 'k > 9'")).containsExactly(row(2L, 10L, "b"));
        assertThat(engine.read("filereader", "{'path': 'lake', 'fileFormat': 'parquet', 'where': 'id > 1'}")
                        .error())
                .contains("damaged.parquet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id = 1; DROP         | expected AND, OR or the end in place of ;
            id = tag             | a text in single quotes
            nothing = 1          | "nothing"
            day = 'soon'         | 'soon' is no date
            """)
    void faultyConditionIsNamed(String where, String message) throws IOException {
        save("in.csv", ODD);

        assertThatThrownBy(() -> asCsv("in.csv", "where=" + where)).hasMessageContaining(message);
        assertThat(folder.resolve("shown.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"append, 1 2 3 8 9", "truncate, 3 8 9", "replacePartitions, 1 3 8", "replace, 3"})
    void eachModeReplacesWhatItSays(String mode, String ids) throws IOException {
        String foreign = writing("append", "'partitionBy': 'k'").replace("'part'", "'other'");
        engine.write("filewriter", foreign, List.of(row(8L, 1L, "x"), row(9L, 2L, "x")))
                .assertSucceeded();
        engine.write("filewriter", writing("append", "'partitionBy': 'k'"), List.of(row(1L, 1L, "a"), row(2L, 2L, "b")))
                .assertSucceeded();

        engine.write("filewriter", writing(mode, "'partitionBy': 'k'"), List.of(row(3L, 2L, "c")))
                .assertSucceeded();

        assertThat(read("").stream().map(cells -> cells.get(0).toString()).sorted())
                .containsExactly(ids.split(" "));
        assertThat(Files.exists(folder.resolve("lake/k=1"))).isEqualTo(!mode.equals("replace"));
        assertThat(engine.write("filewriter", writing("nonConflict", "'partitionBy': 'k'"), List.of())
                        .error())
                .contains("files in the partitions");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            partition-by=g,v append                          | is partitioned by g
            partition-by=v replace-partitions=yes replace    | is partitioned by g
            partition-by=g format=orc append                 | is no .orc file
            replace                                          | is a partition
            max-file-size=1MB append                         | is a partition
            """)
    void folderKeepsItsLayout(String options, String reason) throws IOException {
        save("in.csv", "id,g,v⏎1,a,x");
        copy("in.csv", "lake/", "partition-by=g").assertSucceeded();

        assertThat(failureOf("in.csv", "lake/", options.split(" "))).contains(reason);
        assertThat(files("lake")).containsExactly("g=a/part*.csv");
    }

    @Test
    void filesOutsideThePartitionsAreNeitherDeletedNorDoubled() throws IOException {
        save("in.csv", "id,g⏎1,a");
        copy("in.csv", "plain/").assertSucceeded();
        save("mine/thesis.docx", "");

        assertThat(failureOf("in.csv", "mine/", "partition-by=g", "replace"))
                .contains("thesis.docx", "would be deleted");
        assertThat(failureOf("in.csv", "plain/", "partition-by=g")).contains("in_0.csv is in no partition");
        assertThat(failureOf("in.csv", "plain/", "max-file-size=1MB", "replace"))
                .contains("without --max-file-size");
        assertThat(files("mine")).containsExactly("thesis.docx");
        assertThat(files("plain")).containsExactly("in_0.csv");

        save("plain/g=b/other.csv", "id⏎2");
        assertThat(failureOf("plain", "out.csv")).contains("only some of the files are in partitions of g");
    }

    @Test
    void textThatOtherWritersUseForNullIsDirty() {
        assertThat(engine.write("filewriter", writing("append", "'partitionBy': 'id'"), List.of(row("NULL", 1L, "t")))
                        .dirtyRows())
                .singleElement()
                .asString()
                .contains("partition of NULL");
    }

    @Test
    void manySmallFilesGiveAPartitionOneFileForEachChannelAndAreReadOnce() throws IOException {
        for (int file = 0; file < 20; file++) {
            save("in/" + file + ".csv", "id,k,text⏎" + file + ",1,a");
        }
        TestJob job = TestJob.from(
                        "filereader", "{'path': 'in', 'fileFormat': 'csv', 'skipHeader': true, 'incremental': true}")
                .channels(2)
                .to("filewriter", writing("append", "'partitionBy': 'k'"));

        engine.run(job).assertSucceeded();
        engine.run(job).assertSucceeded();

        assertThat(files("lake")).hasSize(2);
        assertThat(read("")).hasSize(20).doesNotHaveDuplicates();
    }

    /** The rows outgrow the spool's memory, and some come in long runs. */
    @Test
    void manyPartitionsInAnyOrderGetFewFiles() throws IOException {
        Random random = new Random(5);
        List<List<Object>> rows = LongStream.range(0, 120_000)
                .mapToObj(id -> row(
                        id, id / 5000 % 3 == 1 ? id / 5000 % 2 : random.nextInt(1000), "北".repeat(random.nextInt(250))))
                .toList();
        TestJob job = TestJob.fromRows(rows).to("filewriter", writing("replace", "'partitionBy': 'k'"));

        engine.run(job).assertSucceeded();

        assertThat(files("lake")).hasSizeBetween(1000, 1002);
        assertThat(new HashSet<>(read(""))).isEqualTo(new HashSet<>(rows));
        engine.verify(job).assertSucceeded();
        Files.move(folder.resolve("lake/k=7"), folder.resolve("lake/k=7000"));
        assertThat(engine.verify(job).error()).contains("differ");
    }

    @Test
    void rejectedRowKeepsItsPartitionAndNamesItsOwnColumn() {
        String writer = writing("append", "'partitionBy': 'id'");

        TestRun run = engine.write(
                        "filewriter",
                        writer,
                        List.of(row("a", "x", "t"), row("", 1L, "t"), row("b", 1L), row("c", 1L, "t")))
                .assertSucceeded();

        assertThat(run.totals().get(Counter.WRITTEN_RECORDS)).isEqualTo(1);
        assertThat(String.join("\n", run.dirtyRows())).contains("column[1]", "partition of NULL", "the row has 2");
        assertThat(run.dirtyRows()).anySatisfy(line -> assertThat(line).contains("\"a\"", "\"x\""));
    }

    @Test
    void failedLoadShowsNothingAndItsRepeatWritesEachRowOnce() throws IOException {
        List<List<Object>> rows = LongStream.range(0, 30_000)
                .mapToObj(id -> row(id, id / 6000, "t"))
                .toList();
        Tripwire wire = new Tripwire();
        TestJob job = wire.resumable(
                engine, TestJob.fromRows(rows).channels(2).to("filewriter", writing("append", "'partitionBy': 'k'")));

        wire.tripAt(29_000);
        engine.run(job).error();
        assertThat(files("lake")).allMatch(name -> name.startsWith("."));
        engine.run(job).assertSucceeded();

        assertThat(new HashSet<>(read(""))).isEqualTo(new HashSet<>(rows));
        assertThat(read("")).hasSameSizeAs(rows);
        assertThat(files("lake")).noneMatch(name -> name.startsWith("."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "orc", "parquet"})
    void filesRollOverAtASize(String format) throws IOException {
        String rows = new Random(2)
                .longs(60_000, 0, Long.MAX_VALUE / 10)
                .mapToObj(number -> number + ",x" + number)
                .sorted()
                .collect(joining("⏎", "n,t⏎", ""));
        save("in.csv", rows);

        copy("in.csv", "out/", "max-file-size=256KB", "format=" + format).assertSucceeded();

        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files.map(file -> file.toFile().length()))
                    .hasSizeGreaterThan(3)
                    .allMatch(size -> size < 400 << 10);
        }
        assertThat(asCsv("out")).isEqualTo(rows);
    }

    @Test
    void incrementalReadTakesOnlyTheNewPartitions() throws IOException {
        save("lake/day=1/a.csv", "5");
        TestJob job = TestJob.from("filereader", "{'path': 'lake', 'fileFormat': 'csv', 'incremental': true}");
        assertThat(engine.run(job).assertSucceeded().rows()).containsExactly(row("5", 1L));
        save("lake/day=2/a.csv", "6");

        assertThat(engine.run(job).assertSucceeded().rows()).containsExactly(row("6", 2L));
    }

    @Test
    void replayedRowGetsThePartitionOfItsFile() throws IOException {
        save("lake/day=2026-01-05/a.csv", "n⏎6⏎x");
        TestJob job = TestJob.from(
                        "filereader",
                        "{'path': 'lake', 'fileFormat': 'csv', 'column': ['day', {'name': 'n', 'type': 'long'}]}")
                .to("filewriter", "{'path': 'out', 'fileName': 'a', 'fileFormat': 'jsonl', 'writeMode': 'append'}");
        Path rejected =
                engine.run(job).assertSucceeded().report().rejectedFile().orElseThrow();
        Path mended = save("mended.jsonl", Files.readString(rejected).replace("[\"x\"]", "[\"7\"]"));

        engine.run(job, request -> request.withReplay(mended)).assertSucceeded();

        assertThat(asCsv("out").split("⏎")).containsExactlyInAnyOrder("day,n", "2026-01-05,6", "2026-01-05,7");
    }
}
