package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds binary COPY, and the sifting of its batches, against what the server makes of text and single inserts. */
class BinaryCopyTest extends PostgresqlFixture {
    private static final String COLUMNS =
            "id int, a bool, b int2, c int8, d real, e float8, f numeric, g numeric(9,3), h date,"
                    + " i time, j timestamp(3), k timestamptz, l char(5), m jsonb, n uuid";

    private static final String ROUNDING = "'allowRounding': true";

    private final Random random = new Random(6);

    @Test
    void textsAreStoredAsTheServerReadsThem() {
        List<List<Object>> rows = IntStream.range(0, 3000).mapToObj(this::texts).toList();
        db.execute("CREATE TABLE copied (" + COLUMNS + ")", "CREATE TABLE inserted (LIKE copied)");
        // A value that needs text ends binary for its batch, so small batches put most rows through binary.
        db.run(db.writing("copied", rows, "batchSize", 20).setting(ROUNDING)).assertSucceeded();
        db.run(db.writing("inserted", rows, "bulk", false).setting(ROUNDING)).assertSucceeded();

        assertThat(db.query("SELECT t::text FROM copied t ORDER BY id"))
                .hasSize(rows.size())
                .isEqualTo(db.query("SELECT t::text FROM inserted t ORDER BY id"));
        assertThat(db.read("copied").rows())
                .isEqualTo(db.read("copied", "bulk", false).rows());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            numeric     | NaN,Infinity,-Infinity,0,0.000,-0.00001,10000,1e100,1e-100,99999999.00000001
            float8      | NaN,Infinity,-Infinity,-0,5e-324,1.7976931348623157e308
            real        | NaN,-Infinity,-0,1e-45,3.4028235e38
            date        | infinity,-infinity,0001-01-01,0001-12-31 BC,4713-01-01 BC,10000-01-01
            time        | 00:00,24:00,23:59:59.999999
            timestamp   | infinity,-infinity,0001-01-01,0044-03-15 12:00:00.25 BC,294276-12-31 23:59:59.999999
            timestamptz | infinity,-infinity,0001-01-01 00:00+00,0001-12-31 20:00+00 BC,0044-03-15 12:00:00.5+00 BC
            """)
    void edgesAreReadAsInTextAndWrittenBack(String type, String values) {
        db.execute(
                "CREATE TABLE s AS SELECT unnest(string_to_array('" + values + "', ','))::" + type + " AS v",
                "CREATE TABLE t (LIKE s)");
        assertThat(db.read("s").rows()).isEqualTo(db.read("s", "bulk", false).rows());

        db.copy("s", "t").assertSucceeded();
        assertThat(db.query("SELECT v::text FROM t")).isEqualTo(db.query("SELECT v::text FROM s"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            numeric(9,3) | numeric(9,2) | 1.255
            numeric      | numeric(9,2) | 1.255
            timestamp    | timestamp(3) | 2024-03-10 05:09:41.123456
            """)
    void rowsPassUnseenOnlyBetweenColumnsOfTheSameLimits(String source, String narrower, String value) {
        db.execute(
                "CREATE TABLE s AS SELECT '" + value + "'::" + source + " AS v",
                "CREATE TABLE same (LIKE s)",
                "CREATE TABLE narrower (v " + narrower + ")");

        db.copy("s", "same").assertSucceeded();
        assertThat(db.copy("s", "narrower").error()).contains("would");

        assertThat(db.query("SELECT v::text FROM same")).isEqualTo(db.query("SELECT v::text FROM s"));
        assertThat(db.query("SELECT v FROM narrower")).isEmpty();
    }

    @Test
    void smallTableGetsOneRangeForEachChannelUnlessTheJobAsksForMore() {
        db.execute(
                "CREATE TABLE s (id int PRIMARY KEY)",
                "INSERT INTO s SELECT generate_series(1, 1000)",
                "ANALYZE s",
                "CREATE TABLE t (id int)");
        TestJob byDefault = TestJob.from(db.reader(), db.table("s", "splitPk", "id"));
        TestJob asking = TestJob.from(db.reader(), db.table("s", "splitPk", "id", "splitFactor", 5));

        // One more task is for null keys.
        assertThat(db.run(byDefault.to(db.writer(), db.table("t")).channels(2))
                        .assertSucceeded()
                        .shown())
                .anyMatch(line -> line.contains(": 3 tasks"));
        assertThat(db.run(asking.to(db.writer(), db.table("t")).channels(2))
                        .assertSucceeded()
                        .shown())
                .anyMatch(line -> line.contains(": 11 tasks"));
        assertThat(db.query("SELECT count(*) FROM t")).containsExactly("2000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "resumable"})
    void scatteredBadRowsAreThoseThatSingleInsertsWouldRefuse(String guarantee) {
        db.execute("CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL CHECK (n >= 0), name varchar(5))");
        List<List<Object>> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 6000; id++) {
            switch (id == 0 ? -1 : random.nextInt(200)) {
                case 0 -> rows.add(Arrays.asList(id, -1, "check"));
                case 1 -> rows.add(Arrays.asList(id, null, "null"));
                case 2 -> rows.add(Arrays.asList(id, 1, "too long"));
                case 3 -> rows.add(Arrays.asList(id, id < 4000 ? -1 : "x", "text"));
                case 4 -> rows.add(Arrays.asList(0, 1, "again"));
                default -> {
                    rows.add(Arrays.asList(id, id, "good"));
                    expected.add(id + "|" + id + "|good");
                }
            }
        }
        TestRun run = db.run(db.writing("t", rows, "batchSize", 2000).setting("'guarantee': '" + guarantee + "'"))
                .assertSucceeded();

        assertThat(db.query("SELECT * FROM t ORDER BY id")).isEqualTo(expected);
        assertThat(run.totals().recordsWritten()).isEqualTo(expected.size());
        assertThat(run.totals().recordsDirty()).isEqualTo(rows.size() - expected.size());
    }

    @ParameterizedTest
    @CsvSource({"none,int", "none,bigint", "resumable,int", "atomic,int"})
    void rowsBetweenTablesAreDecodedOnlyAsNeededAndComeOutTheSame(String guarantee, String type) {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id, nullif(n % 3, 0) / 4.0 AS share, '北' || n AS name FROM generate_series(1, 3000) n",
                "ALTER TABLE s ADD PRIMARY KEY (id)",
                "CREATE TABLE t (id " + type + " CHECK (id % 1000 <> 7), share numeric, name text)");
        TestRun run =
                db.run(db.reading("s").to(db.writer(), db.table("t")).setting("'guarantee': '" + guarantee + "'"));

        assertThat(run.assertSucceeded().totals().recordsDirty()).isEqualTo(3);
        assertThat(run.dirtyRows().get(0)).contains("[\"7\",\"0.25000000000000000000\",\"北7\"]");
        assertThat(db.query("SELECT t::text FROM t ORDER BY id"))
                .isEqualTo(db.query("SELECT s::text FROM s WHERE id % 1000 <> 7 ORDER BY id"));
    }

    @ParameterizedTest
    @CsvSource({"'n % 1000, n', off", "md5(n::text), on"})
    void resumableReadAvoidsASortOnlyIfTheRowsLieInRuns(String order, String sorts) {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id FROM generate_series(0, 1999) n ORDER BY " + order,
                "ALTER TABLE s ADD PRIMARY KEY (id)",
                "ANALYZE s",
                "CREATE TABLE t (sorts text)");
        db.run(db.reading("s", "column", List.of("current_setting('enable_sort')"))
                        .to(db.writer(), db.table("t"))
                        .setting("'guarantee': 'resumable'"))
                .assertSucceeded();
        assertThat(db.query("SELECT sorts, count(*) FROM t GROUP BY 1")).containsExactly(sorts + "|2000");
    }

    @Test
    void rowsNearTheSizeLimitKeepTheirOwnValues() {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id, repeat((1 + n % 9)::text, 300)::numeric AS v, repeat('x', n % 2 * 1900) AS pad"
                        + " FROM generate_series(1, 20000) n",
                "CREATE TABLE t (id bigint, v numeric, pad text)");
        db.run(db.reading("s")
                        .to(db.writer(), db.table("t"))
                        .top("'core': {'transport': {'channel': {'byteCapacity': 2000}}}"))
                .assertSucceeded();
        assertThat(db.query("SELECT count(*) FROM t JOIN s USING (id, v)")).containsExactly("10000");
    }

    @Test
    void checkThatReadsTheTableIsJudgedByInserts() {
        db.execute(
                "CREATE TABLE t (id int, name varchar(20))",
                "CREATE FUNCTION has(wanted int) RETURNS boolean LANGUAGE sql AS 'SELECT EXISTS (SELECT 1 FROM t WHERE id = wanted)'",
                "ALTER TABLE t ADD CHECK (id = 1 OR has(id - 1))");
        assertThat(db.write("t", numbered(4)).assertSucceeded().totals().recordsWritten())
                .isEqualTo(4);
    }

    @Test
    void longNameIsCutAsAnInsertCutsIt() {
        db.execute("CREATE TABLE t (n name)");
        db.run(db.writing("t", List.of(List.of("x".repeat(70)))).setting(ROUNDING))
                .assertSucceeded();
        assertThat(db.query("SELECT length(n) FROM t")).containsExactly("63");
    }

    @Test
    void rowThatNeedsAnEarlierOneIsNotDirtyForFailingATrial() {
        db.execute(
                "CREATE TABLE t (id int CHECK (id <> 2), name varchar(20) NOT NULL)",
                "CREATE FUNCTION after_first() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN"
                        + " IF new.id > 1 THEN new.name = (SELECT name FROM t WHERE id = 1); END IF; RETURN new; END$$",
                "CREATE TRIGGER named BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION after_first()");
        assertThat(db.write("t", numbered(5)).assertSucceeded().totals().recordsDirty())
                .isEqualTo(1);
        assertThat(db.query("SELECT id FROM t ORDER BY id")).containsExactly("1", "3", "4", "5");
    }

    @ParameterizedTest
    @CsvSource({"'', 1", "SET work_mem = 4096, 3"})
    void tasksShareAConnectionUnlessTheJobHasSetItUp(String session, String connections) {
        db.execute(
                "CREATE TABLE s AS SELECT 1 AS id",
                "CREATE TABLE t (reading int, writing int DEFAULT pg_backend_pid())");
        db.run(db.reading("s,s,s", "column", List.of("pg_backend_pid()"), "session", session)
                        .to(db.writer(), db.table("t", "column", List.of("reading"), "session", session)))
                .assertSucceeded();

        assertThat(db.query("SELECT count(*), count(DISTINCT reading), count(DISTINCT writing) FROM t"))
                .containsExactly("3|" + connections + "|" + connections);
        await().until(() -> db.query(
                        "SELECT pid FROM pg_stat_activity WHERE application_name = 'DataX' AND datname = current_database()")
                .isEmpty());
    }

    private List<Object> texts(int id) {
        LocalDateTime moment = LocalDateTime.ofEpochSecond(
                random.nextLong(-62_000_000_000L, 250_000_000_000L), 1000 * random.nextInt(1_000_000), ZoneOffset.UTC);
        return List.of(
                id,
                rarely(" yes", List.of("true", "f", "1", "FALSE").get(random.nextInt(4))),
                rarely("+7 ", (short) random.nextInt()),
                rarely(Long.MIN_VALUE, random.nextLong() >> random.nextInt(8, 64)),
                rarely("1e-40", decimal(6)),
                rarely("NaN", decimal(10)),
                rarely("1e-3", decimal(30)),
                rarely(".0005", decimal(5)),
                moment.toLocalDate().toString(),
                rarely("12:00:00.0000005", moment.toLocalTime()),
                rarely("2024-03-10 02:09:41.9999996", moment),
                moment + "+05:30",
                rarely("ab      ", "北" + random.nextInt(100)),
                "{\"b\": 1.50, \"a\": [" + id + "]}",
                rarely("{a0eebc999c0b4ef8bb6d6bb9bd380a11}", new UUID(random.nextLong(), random.nextLong())));
    }

    private String rarely(Object odd, Object usual) {
        return (random.nextInt(300) == 0 ? odd : usual).toString();
    }

    private String decimal(int mostDigits) {
        String whole = digits(random.nextInt(mostDigits + 1));
        String fraction = digits(random.nextInt(whole.isEmpty() ? 1 : 0, mostDigits + 1));
        return (random.nextBoolean() ? "-" : "")
                + whole
                + (fraction.isEmpty() && random.nextBoolean() ? "" : "." + fraction);
    }

    private String digits(int count) {
        return random.ints(count, -4, 10)
                .mapToObj(digit -> Integer.toString(Math.max(0, digit)))
                .collect(joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int[]     | {};{1,NULL,-2147483648};{{1,2},{3,4}};[0:1]={7,8};[-2:-1][3:3]={{1},{NULL}}
            int2[]    | {-32768,32767}
            int8[]    | {-9223372036854775808,0}
            bool[]    | {t,f,NULL}
            uuid[]    | {a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,NULL}
            text[]    | {"","NULL","null",NULL,"a b","{","}",",","\\"","\\\\",北,"\t","\013",it's,[1:2]};{{{a}}}
            varchar[] | {nul,nulls,"a\f"}
            mood      | sad;so so;北
            """)
    void arraysAndEnumsAreReadAsTheServerSpellsThemAndWrittenBack(String type, String values) {
        db.execute(
                "CREATE TYPE mood AS ENUM ('sad', 'so so', '北')",
                "CREATE TABLE s AS SELECT unnest(string_to_array($$" + values + "$$, ';'))::" + type + " AS v",
                "CREATE TABLE t (LIKE s)",
                "CREATE TABLE texts (v text)");
        List<String> spelt = db.query("SELECT v::text FROM s");

        db.copy("s", "t").assertSucceeded();
        db.copy("s", "texts").assertSucceeded();

        assertThat(db.read("s").rows()).isEqualTo(spelt.stream().map(List::of).toList());
        assertThat(db.query("SELECT v::text FROM t")).isEqualTo(spelt);
        assertThat(db.query("SELECT v FROM texts")).isEqualTo(spelt);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int8[] | int[]        | {1} | {4294967297}
            text[] | varchar(2)[] | {a} | {abc}
            text[] | int[]        | {1} | {a}
            mood   | other        | sad | glad
            """)
    void arrayOrEnumOfAnotherTypeTakesOnlyWhatItHolds(String source, String target, String good, String bad) {
        db.execute(
                "CREATE TYPE mood AS ENUM ('glad', 'sad'); CREATE TYPE other AS ENUM ('sad', 'bad')",
                "CREATE TABLE s (v " + source + "); CREATE TABLE t (v " + target + ")",
                "INSERT INTO s VALUES ('" + good + "'), ('" + bad + "')");

        TestRun run = db.run(db.reading("s").to(db.writer(), db.table("t")).setting("'errorLimit': {'record': 1}"));

        assertThat(run.assertSucceeded().dirtyRows()).hasSize(1);
        assertThat(db.query("SELECT v::text FROM t")).containsExactly(good);
    }
}
