package io.dataxosgi.store.hdfs;

import static io.dataxosgi.store.hdfs.ColumnarSuite.columns;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ORC and Parquet. DuckDB is the independent reader and writer of Parquet. */
class FormatsTest extends LocalFiles {
    private static final String NESTED =
            "struct<id:int,tags:array<array<string>>,at:map<date,struct<p:decimal(20,2),b:binary>>>";
    private static final List<String> NESTED_VALUES = Arrays.asList(
            "{\"id\":1,\"tags\":[[\"北\\\"\",null],[],null,[\"b\"]],\"at\":{\"1582-10-10\":{\"p\":1.50,\"b\":\"/w==\"},\"2024-02-29\":null}}",
            "{\"id\":null,\"tags\":[],\"at\":null}",
            null);

    private List<List<String>> duck(String sql) throws Exception {
        Files.createDirectories(folder.resolve("out"));
        Properties offline = new Properties();
        offline.putAll(Map.of("autoinstall_known_extensions", "false", "autoload_known_extensions", "false"));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = connection.createStatement()) {
            List<List<String>> rows = new ArrayList<>();
            if (statement.execute(sql.replace("OUT", folder.resolve("out").toString()))) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        cells.add(result.getString(column));
                    }
                    rows.add(cells);
                }
            }
            return rows;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "NONE, .parquet",
        "SNAPPY, .snappy.parquet",
        "gzip, .gz.parquet",
        "zstd, .zstd.parquet",
        "lz4_raw, .lz4raw.parquet"
    })
    void duckDbReadsWhatIsWritten(String codec, String extension) throws Exception {
        String columns = columns(
                "tinyint", "decimal(5,2)", "DECIMAL(38, 3)", "date", "timestamp", "varchar", "boolean", "float");
        List<Object> values = row(
                -128L,
                "-1.5",
                new BigDecimal("-12345678901234567890123456789012345.678"),
                LocalDate.of(1, 1, 1),
                STAMP,
                "北",
                true,
                1.1f);
        write("parquet", columns + ", 'compress': '" + codec + "'", List.of(values, row(new Object[8])))
                .assertSucceeded();

        assertThat(written().getFileName().toString()).matches("part__[0-9a-f_]{36}" + Pattern.quote(extension));
        // INT96 is an instant, and the job's zone is GMT+8.
        assertThat(duck("select columns(*)::varchar from 'OUT/*.parquet'"))
                .containsExactly(
                        List.of(
                                "-128",
                                "-1.50",
                                "-12345678901234567890123456789012345.678",
                                "0001-01-01",
                                "2024-03-09 18:30:00.604817",
                                "北",
                                "true",
                                "1.1"),
                        Collections.nCopies(8, null));
        assertThat(read("parquet", "'column': [{'index': 4, 'type': 'string'}, {'index': 1, 'type': 'double'}]")
                        .rows()
                        .get(0))
                .isEqualTo(row("2024-03-10 02:30:00.604817", new BigDecimal("-1.50")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"compression snappy", "compression zstd, parquet_version v2"})
    void whatDuckDbWritesIsRead(String options) throws Exception {
        duck("""
                copy (select 1.5::decimal(4,2), -2.5::decimal(18,3), 3::decimal(30,1), 18446744073709551615::ubigint, 4294967295::uinteger,
                  date '1582-10-10', time '05:09:41.604817', timestamp '1969-12-31 23:59:59.5', '2024-03-10 02:30:00.123456789'::timestamp_ns,
                  '2024-03-10 02:30:00+00'::timestamptz, uuid '00112233-4455-6677-8899-aabbccddeeff', '\\xFF'::blob,
                  [[1, null], []], map {'k': {'d': 1.10::decimal(3,2), 't': 'é'}}, null::int[]) to 'OUT/d.parquet' (format parquet, %s)""".formatted(options));

        assertThat(read("parquet", "'column': ['*']").assertSucceeded().rows().get(0))
                .containsExactly(
                        new BigDecimal("1.50"),
                        new BigDecimal("-2.500"),
                        new BigDecimal("3.0"),
                        new BigDecimal("18446744073709551615"),
                        4294967295L,
                        LocalDate.of(1582, 10, 10),
                        LocalTime.parse("05:09:41.604817"),
                        LocalDateTime.parse("1969-12-31T23:59:59.5"),
                        LocalDateTime.parse("2024-03-10T02:30:00.123456789"),
                        Instant.parse("2024-03-10T02:30:00Z"),
                        "00112233-4455-6677-8899-aabbccddeeff",
                        new byte[] {-1},
                        "[[1,null],[]]",
                        "{\"k\":{\"d\":1.10,\"t\":\"é\"}}",
                        null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void nestedValuesTravelAsJson(String type) throws Exception {
        List<List<Object>> rows = IntStream.range(0, 3000)
                .mapToObj(n -> row((long) n, NESTED_VALUES.get(n % 3)))
                .toList();
        List<List<Object>> all = new ArrayList<>(rows);
        Stream.of("[]", "{\"id\": 1.5}", "{\"other\": 1}", "{", "{} {}").forEach(misfit -> all.add(7, row(0L, misfit)));

        assertThat(write(type, columns("int", NESTED), all).assertSucceeded().dirtyRows())
                .hasSize(5);

        assertThat(read(type, "").assertSucceeded().rows()).isEqualTo(rows);
        if (type.equals("parquet")) {
            assertThat(
                            duck(
                                    "select c1.tags::varchar, c1.at[date '1582-10-10'].p::varchar from 'OUT/*.parquet' limit 2"))
                    .containsExactly(List.of("[['北\"', NULL], [], NULL, [b]]", "1.50"), Arrays.asList("[]", null));
        }
    }

    @ParameterizedTest
    @CsvSource({"orc, snappy", "orc, zlib", "orc, zstd", "orc, lz4", "parquet, snappy", "parquet, lz4", "csv, gzip"})
    void randomDecimalsComeBackAtTheirDeclaredScale(String type, String codec) {
        Random random = new Random(8);
        List<List<Object>> rows = new ArrayList<>();
        List<List<Object>> expected = new ArrayList<>();
        for (int n = 0; n < 3000; n++) {
            BigDecimal small =
                    new BigDecimal(random.nextLong() >> random.nextInt(18, 64)).movePointLeft(random.nextInt(6));
            BigDecimal large = new BigDecimal(new BigInteger(random.nextInt(100), random), random.nextInt(9))
                    .multiply(BigDecimal.valueOf(1 - n % 2 * 2));
            rows.add(row(small, large));
            expected.add(row(small.setScale(4, RoundingMode.HALF_UP), large.setScale(7, RoundingMode.HALF_UP)));
        }
        String compress = "'compress': '" + codec + "', ";

        TestRun run = engine.run(writing(type, compress + columns("decimal(18,4)", "decimal(38,7)"), rows)
                        .setting("'allowRounding': true"))
                .assertSucceeded();

        assertThat(run.totals().valuesRounded()).isPositive();
        assertThat(read(type, compress + "'column': [{'index': 0, 'type': 'double'}, {'index': 1, 'type': 'double'}]")
                        .assertSucceeded()
                        .rows())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet", "text"})
    void valueThatItsTypeCannotHoldMakesItsRowDirty(String type) {
        List<List<Object>> rows = List.of(
                row(128L, 1L, "a"),
                row(1L, "999.995", "a"),
                row(1L, "1e999", "a"),
                row(1L, 1L, "abc"),
                row(1L, 1L),
                row(127L, "999.99", "北🌬"));

        TestRun run = write(type, columns("tinyint", "decimal(5,2)", "varchar(2)"), rows)
                .assertSucceeded();

        assertThat(run.dirtyRows()).hasSize(5);
        assertThat(read(type, "").texts()).containsExactly(row("127", "999.99", "北🌬"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void largeFileIsDividedByItsBlocksAndACutOneFails(String type) throws IOException {
        Random random = new Random(1);
        List<List<Object>> rows = LongStream.range(0, 40_000)
                .mapToObj(id -> row(id, "t" + random.nextLong()))
                .toList();
        write(type, "'blockSize': 65536, " + columns("bigint", "string"), rows).assertSucceeded();

        for (int channels : List.of(2, 5)) {
            TestRun run = engine.run(
                            TestJob.from("hdfsreader", place(type) + "}").channels(channels))
                    .assertSucceeded();
            assertThat(run.totals().get(Counter.TASKS)).isGreaterThan(1);
            assertThat(run.rows().stream()
                            .sorted(Comparator.comparing(cells -> (Long) cells.get(0)))
                            .toList())
                    .isEqualTo(rows);
        }

        Files.write(written(), Arrays.copyOf(Files.readAllBytes(written()), 100_000));
        assertThat(read(type, "").error()).contains("part__", "may be damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void columnsAreChosenByIndexOrNameAndConverted(String type) {
        write(type, columns("string", "double", "string"), List.of(row("7", 1e10, "\\N"), row("x", 2.0, "b")))
                .assertSucceeded();
        String wanted =
                "'nullFormat': '\\\\N', 'column': [{'name': 'C0', 'type': 'long'}, {'index': 1, 'type': 'string'}, 'c2', {'value': 'k'}";

        TestRun run = read(type, wanted + "]").assertSucceeded();

        assertThat(run.rows()).containsExactly(row(7L, "10000000000", null, "k"));
        assertThat(run.dirtyRows()).singleElement().asString().contains("not a");
        assertThat(read(type, wanted + ", 'later']").error()).contains("no column later, only c0, c1, c2");
        assertThat(read(type, wanted + ", 'later'], 'supportAddMiddleColumn': true, 'ignoreIndex': [0]")
                        .rows())
                .containsExactly(row(null, "10000000000", null, "k", null), row(null, "2.0", "b", "k", null));
        assertThat(read(type, "'column': [{'value': 'k'}]").rows()).hasSize(2);
        assertThat(read("text", "").error()).contains("set \"fileType\": \"" + type + "\"");
    }

    @ParameterizedTest
    @CsvSource({"orc, 2024-03-10 02:30:00.5", "parquet, 2024-03-09T18:30:00.500Z"})
    void nestedTimestampIsRead(String type, String spelt) {
        write(type, columns("array<timestamp>"), List.of(row("[\"2024-03-10 02:30:00.5\"]")))
                .assertSucceeded();

        assertThat(read(type, "").assertSucceeded().rows()).containsExactly(row("[\"" + spelt + "\"]"));
    }

    /** The file is from pyarrow 25, whose C++ writer names no calendar and counts early fractions backwards. */
    @Test
    void orcFromArrowIsRead() throws IOException {
        copyResource("arrow.orc");

        assertThat(read("orc", "").assertSucceeded().rows())
                .containsExactly(
                        row(
                                LocalDate.of(1, 1, 1),
                                LocalDateTime.parse("1969-12-31T23:59:58.5"),
                                new BigDecimal("-1.50"),
                                "[1,null]"),
                        row(LocalDate.of(1582, 10, 10), LocalDateTime.parse("1900-01-01T00:00:00.000001"), null, null),
                        row(null, LocalDateTime.parse("1969-12-31T23:59:59.999999"), new BigDecimal("0.00"), "[]"),
                        row(LocalDate.of(2024, 2, 29), STAMP, new BigDecimal("7.00"), "[2]"));
    }

    @Test
    void parquetWithACodecThatIsMissingSaysSo() throws Exception {
        duck("copy (select 1) to 'OUT/d.parquet' (format parquet, compression brotli)");

        assertThat(read("parquet", "").error()).contains("d.parquet is compressed with BROTLI");
    }

    @Test
    void parquetSchemaGivesTheStoredTypes() throws Exception {
        String schema =
                "'parquetSchema': 'message m { required int64 id; optional int64 at (TIMESTAMP(MICROS,false)); optional int32 p (DECIMAL(4,1)); optional binary s (UTF8); }'";

        TestRun run = write(
                "parquet", columns() + ", " + schema, List.of(row(1L, STAMP, 2L, "a"), row(null, STAMP, 2L, "a")));

        assertThat(run.assertSucceeded().dirtyRows()).singleElement().asString().contains("required");
        assertThat(duck("select columns(*)::varchar from 'OUT/*.parquet'"))
                .containsExactly(List.of("1", "2024-03-10 02:30:00.604817", "2.0", "a"));
    }

    @Test
    void fileWithHivesNamesIsReadByIndexAndNeverAsNulls() {
        write(
                        "orc",
                        columns("int", "string").replace("'c0'", "'_col0'").replace("'c1'", "'_col1'"),
                        List.of(row(1L, "a")))
                .assertSucceeded();
        String byName = "'supportAddMiddleColumn': true, 'column': ";

        assertThat(read("orc", byName + "[{'name': 'note', 'index': 1}, '_col0']")
                        .assertSucceeded()
                        .rows())
                .containsExactly(row("a", 1L));
        assertThat(read("orc", byName + "['note']").error()).contains("give note an index");
    }

    @Test
    void filesWhoseColumnsHaveMovedAreReadByNameOrRefused() throws Exception {
        duck("copy (select 1 as a, 2 as b) to 'OUT/1.parquet'");
        duck("copy (select 4 as \"B\", 3 as a) to 'OUT/2.parquet'");

        TestRun byName = read("parquet", "'column': ['a', 'b']").assertSucceeded();

        assertThat(byName.rows()).containsExactlyInAnyOrder(row(1L, 2L), row(3L, 4L));
        assertThat(byName.report().warnings()).isEmpty();
        assertThat(read("parquet", "'column': ['*']").assertSucceeded().rows())
                .containsExactlyInAnyOrder(row(1L, 2L), row(3L, 4L));
        String byIndex = "'column': [{'index': 0}, {'index': 1}]";
        assertThat(read("parquet", byIndex).error()).contains("[b, a] where the first file has [a, b]");
        assertThat(read("parquet", "'columnsByPosition': true")
                        .assertSucceeded()
                        .rows())
                .containsExactlyInAnyOrder(row(1L, 2L), row(4L, 3L));
        for (int copy = 0; copy < 100; copy++) {
            Files.copy(folder.resolve("out/1.parquet"), folder.resolve("out/0" + copy));
        }
        assertThat(read("parquet", byIndex).error()).contains("2.parquet has the columns [b, a]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void valueThatWouldBeRoundedIsDirtyUnlessItsColumnAllowsThat(String type) {
        String members = columns("decimal(8,2)", "array<decimal(3,1)>", "int", "date");
        List<List<Object>> rows = List.of(
                row(0.1 + 0.2, "[1.50]", 2.0, STAMP.toLocalDate().atStartOfDay()),
                row("0.0049", null, null, null),
                row(null, "[1.55]", null, null),
                row(null, null, 1.9, null),
                row(null, null, null, STAMP));

        assertThat(write(type, members, rows).dirtyRows()).hasSize(4).allMatch(line -> line.contains("allowRounding"));
        assertThat(read(type, "").texts()).containsExactly(row("0.30", "[1.5]", "2", "2024-03-10"));
        TestRun allowed =
                engine.run(writing(type, members, rows).setting(ANY_DIRTY + ", 'allowRounding': ['c0', 'c1']"));
        assertThat(List.of(allowed.totals().valuesRounded(), allowed.totals().recordsDirty()))
                .containsExactly(2L, 2L);
    }

    @Test
    void checkNamesAColumnThatIsNarrowerThanItsSource() throws Exception {
        duck("copy (select 1.5::decimal(9,4)) to 'OUT/d.parquet'");
        TestJob job = TestJob.from("hdfsreader", place("parquet") + "}")
                .to("hdfswriter", place("orc") + "'writeMode': 'append', " + columns("decimal(8,2)") + "}");

        assertThat(engine.check(job, false)
                        .assertSucceeded()
                        .report()
                        .warnings()
                        .keySet())
                .anyMatch(text -> text.contains("c0 is narrower than its source: it keeps 2 digits"));
    }

    @Test
    void parquetCutsNoFractionOfASecond() {
        assertThat(write("parquet", columns("timestamptz"), List.of(row(Instant.ofEpochSecond(1, 1))))
                        .dirtyRows())
                .singleElement()
                .asString()
                .contains("keeps 6 digits of a second");
    }

    @Test
    void int96TakesATimeWithNoZoneOnlyIfTheJobSaysHow() throws Exception {
        duck("copy (select timestamp '2024-03-10 02:30:00') to 'OUT/d.parquet'");
        String writer =
                place("parquet").replace("'out'", "'copy'") + "'writeMode': 'truncate', " + columns("timestamp");

        assertThat(engine.check(
                                TestJob.from("hdfsreader", place("parquet") + "}")
                                        .to("hdfswriter", writer + "}"),
                                false)
                        .error())
                .contains("common.column.timeZone", "parquetUtcTimestamp");
        engine.run(TestJob.from("hdfsreader", place("parquet") + "}")
                        .to("hdfswriter", writer + ", 'parquetUtcTimestamp': true}"))
                .assertSucceeded();
        assertThat(duck("select c0::varchar from 'OUT/../copy/*.parquet'"))
                .containsExactly(List.of("2024-03-10 02:30:00"));
    }

    @Test
    void keysOfTextDoNotStopAColumnarJob() {
        write("orc", columns("int") + ", 'fieldDelimiter': ''", List.of(row(1L)))
                .assertSucceeded();

        assertThat(read("orc", "'fieldDelimiter': '\\\\001', 'compress': 'SNAPPY', 'encoding': 'utf8mb4'")
                        .assertSucceeded()
                        .rows())
                .containsExactly(row(1L));
    }

    @Test
    void mistakesAreFoundBeforeAnyRow() {
        assertThat(write("orc", columns("varchar2", "decimal(50,2)") + ", 'compress': 'gzip'", List.of())
                        .error())
                .contains("column[0].type", "column[1].type", "none, snappy, zlib");
        assertThat(write("parquet", columns(), List.of()).error()).contains("needs column");
        assertThat(write("text", "'fileName': 'f'", List.of()).error()).contains("no such folder", "createPath");
    }
}
