package io.dataxosgi.plugin.clickhouse;

import static io.dataxosgi.testkit.TestEngine.json;
import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.contract.OwnServer;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.FaultProxy;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on Debian's server, or on the {@link OwnServer}, whose tables it leaves behind. */
class ClickhouseTest implements ConnectorContract {
    private static DatabaseServer started;
    private static OwnServer server;

    private final String table = unique();
    private TestEngine engine;

    @BeforeAll
    static void findServer() throws IOException {
        server = OwnServer.of("clickhouse").orElse(null);
        if (server == null) {
            started = SharedServer.startOrSkip(ServerKind.CLICKHOUSE, List.of());
            server = new OwnServer(started.jdbcUrl(), started.username(), started.password());
        }
    }

    @AfterAll
    static void stopServer() throws IOException {
        if (started != null) {
            started.close();
        }
    }

    @BeforeEach
    void createEngine(@TempDir Path folder) {
        engine = new TestEngine(folder)
                .with("clickhousereader", new ClickhouseReader())
                .with("clickhousewriter", new ClickhouseWriter());
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> columns) {
        String name = unique();
        createTable(
                name,
                "c0 Int64, c1 Nullable("
                        + switch (columns.get(1)) {
                            case BOOLEAN -> "UInt8";
                            case LONG -> "Int64";
                            case FLOAT -> "Float32";
                            case DOUBLE -> "Float64";
                            case DECIMAL -> "Decimal(38, 12)";
                            case DATE -> "Date";
                            case DATE_TIME, INSTANT -> "DateTime";
                            default -> "String";
                        }
                        + ")");
        return Table.writtenBy("clickhousewriter", on(name, ""))
                .readBy("clickhousereader", on(name, ", 'splitPk': 'c0'"));
    }

    @Override
    public int fractionDigits() {
        return 0;
    }

    @Override
    public boolean keepsKind(Kind kind) {
        return !Set.of(Kind.BOOLEAN, Kind.BYTES, Kind.TIME, Kind.DATE_TIME).contains(kind);
    }

    @Override
    public boolean holds(Object value) {
        int year = value instanceof LocalDate day
                ? day.getYear()
                : value instanceof LocalDateTime time
                        ? time.getYear()
                        : value instanceof Instant instant
                                ? instant.atOffset(ZoneOffset.UTC).getYear()
                                : 2000;
        return year >= 1970 && year <= 2105;
    }

    /** A String takes any value, so the column is another here. */
    @Override
    @Test
    public void fewBadRowsAmongManyAreDirtyAndAllOthersAreWrittenOnce() {
        createTable(table, "id Int64, n UInt16");
        List<List<Object>> rows = LongStream.range(0, 30_000)
                .mapToObj(id -> row(id, id % 10_000 == 2 ? -1 : id))
                .toList();

        TestRun run = engine.run(TestJob.fromRows(rows)
                        .to("clickhousewriter", on(table, ""))
                        .setting("'errorLimit': {'record': 3}")
                        .channels(3))
                .assertSucceeded();

        assertThat(run.dirtyRows())
                .hasSize(3)
                .allMatch(line -> line.contains("column[1]: value does not fit its column: it is a UInt16"));
        assertThat(query("SELECT count(), uniqExact(id), countIf(id != n) FROM " + table))
                .containsExactly(row("29997", "29997", "0"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void serverShowsEachValueAsItWasGiven(boolean bulk) {
        createTable(
                table,
                "a UInt64, b Decimal(9, 2), c Decimal(18, 4), d Enum8('it\\'s' = -1, 'B, c' = 2), e UUID, f FixedString(3), g Array(Array(Nullable(Int8))), h Array(String), i Tuple(UInt8, String), j DateTime('Asia/Tokyo'), k Array(Date), l String");
        List<Object> values = row(
                new BigInteger("18446744073709551615"),
                new BigDecimal("-1234567.89"),
                new BigDecimal("0.0001"),
                "it's",
                "6f9619ff-8b86-d011-b42d-00c04fc964ff",
                "北",
                "[[1,null],[]]",
                "[\"a'b\",\"\\t\"]",
                "[1,\"x\"]",
                Instant.parse("2024-11-03T05:30:00Z"),
                "[\"2024-02-29\"]",
                new byte[] {-1, 0});

        engine.write("clickhousewriter", on(table, ", 'bulk': " + bulk), List.of(values))
                .assertSucceeded();

        assertThat(query(
                        "SELECT toString(a), toString(b), toString(c), toString(d), toString(e), toString(f), toString(g), toString(h), toString(i), toString(j), toString(k), hex(l) FROM "
                                + table))
                .containsExactly(row(
                        "18446744073709551615",
                        "-1234567.89",
                        "0.0001",
                        "it's",
                        "6f9619ff-8b86-d011-b42d-00c04fc964ff",
                        "北",
                        "[[1,NULL],[]]",
                        "['a\\'b','\\t']",
                        "(1,'x')",
                        "2024-11-03 14:30:00",
                        "['2024-02-29']",
                        "FF00"));
        values.set(0, new BigDecimal("18446744073709551615"));
        assertThat(engine.read("clickhousereader", on(table, ""))
                        .assertSucceeded()
                        .rows())
                .usingRecursiveComparison()
                .isEqualTo(List.of(values));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void valuesThatTheServerWouldWrapOrCutAreDirty(boolean bulk) {
        createTable(table, "a Int8, b Decimal(9, 2), c FixedString(2), d Array(UInt8), e Enum8('a' = 1)");
        List<List<Object>> rows = List.of(
                row(128, 1, "", "[]", "a"),
                row(1, 10_000_000, "", "[]", "a"),
                row(1, 1, "北", "[]", "a"),
                row(1, 1, "", "[256]", "a"),
                row(1, 1, "", "[1,", "a"),
                row(1, 1, "", "[]", "b"),
                row(-128, 1.005, "ab", "[255]", 1),
                row(null, 1, "cd", "[]", "a"),
                row(1, 1, "cd", null, "a"));

        TestRun run = engine.run(TestJob.fromRows(rows)
                        .to("clickhousewriter", on(table, ", 'bulk': " + bulk))
                        .setting("'errorLimit': {'record': 9}, 'allowRounding': ['b']"))
                .assertSucceeded();

        assertThat(run.dirtyRows())
                .map(line -> line.replaceFirst(".*column\\[(\\d)].*", "$1"))
                .containsExactly("0", "1", "2", "3", "3", "4", "0", "3");
        assertThat(run.dirtyRows().get(6)).contains("NULL would become the zero");
        assertThat(query("SELECT * FROM " + table + " ORDER BY a"))
                .containsExactly(row("-128", "1.01", "ab", "[255]", "a"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n % 50",
                "toString(n)",
                "if(n % 7 = 0, NULL, n)",
                "if(n % 7 = 0, nan, n / 3)",
                "toDate(n + 10000)",
                "toDateTime(1730610000 + 20 * n)",
                "toDecimal64(n, 2)"
            })
    void keyOfAnyTypeSplitsEachRowOnce(String key) {
        createTable(table, "n UInt64");
        execute("INSERT INTO " + table + " SELECT number FROM numbers(500)");

        TestRun run = engine.run(
                        TestJob.from("clickhousereader", on(table, ", 'splitPk': '" + key + "', 'splitFactor': 2"))
                                .channels(2))
                .assertSucceeded();

        assertThat(run.rows()).hasSize(500).doesNotHaveDuplicates();
        assertThat(run.totals().get(Counter.TASKS)).isGreaterThan(2);
    }

    @Test
    void columnOrConstantThatComesTwiceIsReadTwice() {
        String sql = "SELECT number, NULL, NULL, 7, number, 7 FROM system.numbers LIMIT 2";

        TestRun run = engine.read(
                "clickhousereader",
                login() + "'connection': [{'jdbcUrl': '" + server.url() + "', 'querySql': '" + sql + "'}]}");

        assertThat(run.assertSucceeded().rows())
                .containsExactly(row(0L, null, null, 7L, 0L, 7L), row(1L, null, null, 7L, 1L, 7L));
    }

    @Test
    void errorAfterTheFirstRowsFailsTheJobAndPassesForNoRow() {
        String sql = "SELECT toString(number + throwIf(number = 600000)) AS s FROM system.numbers LIMIT 1000000";

        TestRun run = engine.read(
                "clickhousereader",
                login() + "'connection': [{'jdbcUrl': '" + server.url() + "', 'querySql': '" + sql + "'}]}");

        assertThat(run.error()).contains("cannot read", "throwIf").hasLineCount(1);
        assertThat(run.rows())
                .isNotEmpty()
                .allMatch(cells -> cells.get(0).toString().matches("\\d+"));
    }

    @Test
    void patternMirrorsWhatIsNewIntoTablesThatItCreates() {
        createTable(table, "id UInt32, name Nullable(String), price Decimal(9, 2), seen DateTime, day Date");
        execute("INSERT INTO " + table + " VALUES (1, NULL, 1.5, 1730611800, '2024-02-29')");
        String reader = login() + "'connection': [{'jdbcUrl': '" + server.url()
                + "'}], 'column': ['*'], 'tablePattern': '" + table + "*'";

        engine.run(TestJob.from("clickhousereader", reader + "}")
                        .to("clickhousewriter", on("ods_{table}", ", 'createTable': true")))
                .assertSucceeded();
        execute("ALTER TABLE " + table + " ADD COLUMN extra Int8");
        engine.run(TestJob.from("clickhousereader", reader + "}")
                        .to(
                                "clickhousewriter",
                                on("ods_{table}", ", 'addColumns': true, 'preSql': 'TRUNCATE TABLE @table'")))
                .assertSucceeded();

        assertThat(query("SELECT * FROM ods_" + table)).hasSize(1).isEqualTo(query("SELECT * FROM " + table));

        List<Long> seen = new CopyOnWriteArrayList<>();
        engine.with("absorbing", absorbing(seen));
        TestJob incremental = TestJob.from("clickhousereader", reader + ", 'incremental': {'column': 'seen'}}")
                .to("absorbing", "{}");
        engine.run(incremental).assertSucceeded();
        execute("INSERT INTO " + table + " (id, seen) VALUES (2, 1730611799), (3, 1730615400)");
        engine.run(incremental).assertSucceeded();
        assertThat(seen).containsExactlyInAnyOrder(1L, 1L, 2L, 3L);
    }

    @Test
    void copyCreatesATableAndRefusesOneThatHasRows() {
        createTable(table, "id Int64");
        execute("INSERT INTO " + table + " VALUES (1), (2)");
        String url = server.url() + (server.url().contains("?") ? "&" : "?") + "user=" + server.user() + "&password="
                + server.password();
        Supplier<TestRun> copy = () ->
                engine.copy(url, url, Map.of("table", table, "to-table", table + "_copy"), Endpoint.Existing.REFUSE);

        copy.get().assertSucceeded();

        assertThatThrownBy(copy::get).hasMessageContaining("has rows already");
        assertThat(query("SELECT sum(id) FROM " + table + "_copy")).containsExactly(row("3"));
    }

    @Test
    void mistakesAreNamedBeforePreSqlRuns() {
        createTable(table, "id Int64, total AggregateFunction(sum, Int64)");
        execute("INSERT INTO " + table + " (id) VALUES (1)");
        Function<String, String> error = parameter -> engine.write(
                        "clickhousewriter",
                        parameter.replaceFirst("}$", ", 'preSql': 'TRUNCATE TABLE " + table + "'}"),
                        List.of(row(1)))
                .error();

        assertThat(error.apply(on(table, ""))).contains("column total has the ClickHouse type AggregateFunction");
        assertThat(error.apply(on(table, "").replace("['*']", "['nam']")))
                .contains("column: cannot write", "nam")
                .hasLineCount(1);
        assertThat(error.apply(on(table + "x", ""))).contains("table: cannot write");
        assertThat(error.apply(on(table, ", 'writeMode': 'update'"))).contains("has no mode");
        assertThat(error.apply(on(table, "").replace(server.password() + "', 'conn", "not-this-one', 'conn")))
                .contains("refused the login")
                .doesNotContain("not-this-one");
        assertThat(engine.run(TestJob.fromRows(List.of())
                                .to("clickhousewriter", on(table, ""))
                                .setting("'guarantee': 'atomic'"))
                        .error())
                .contains("atomic");
        assertThat(query("SELECT id FROM " + table)).hasSize(1);
    }

    @Test
    void insertThatBreaksOffIsNotRepeatedAndStoresNoPartOfItself() throws IOException {
        assumeTrue(started != null, "the proxy reaches only a server of this machine");
        createTable(table, "id Int64");
        try (FaultProxy proxy = new FaultProxy(started.port())) {
            CompletableFuture<Void> cut = proxy.strike(FaultProxy.Moment.AMID_ROWS, 3, FaultProxy.Harm.CUT);

            TestRun run = engine.write(
                    "clickhousewriter",
                    on(table, "").replace(":" + started.port() + "/", ":" + proxy.port() + "/"),
                    LongStream.range(0, 50_000).mapToObj(List::of).toList());

            assertThat(run.error()).contains("it is unknown whether the last batch was stored");
            assertThat(cut).isCompleted();
            assertThat(query("SELECT count() FROM " + table)).containsExactly(row("0"));
        }
    }

    private static Writer absorbing(List<Long> ids) {
        return new Writer() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Stands for an upsert.");
            }

            @Override
            public Job job(Config config, JobContext context) {
                return new Job() {
                    @Override
                    public Delivery delivery() {
                        return Delivery.IDEMPOTENT;
                    }
                };
            }

            @Override
            public Task task(Config config, State split, WriteContext context) {
                return batch -> batch.forEach(cells -> ids.add(cells.asLong(0)));
            }
        };
    }

    private void createTable(String name, String columns) {
        execute("CREATE TABLE " + name + " (" + columns + ") ENGINE = MergeTree() ORDER BY tuple()");
    }

    private void execute(String sql) {
        Address address = Address.of(new JdbcUrl(server.url())).orElseThrow();
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(address.server() + "/?database=" + address.database())
                            .toURL()
                            .openConnection();
            connection.setRequestProperty("X-ClickHouse-User", server.user());
            connection.setRequestProperty("X-ClickHouse-Key", server.password());
            connection.setDoOutput(true);
            connection.getOutputStream().write(sql.getBytes(UTF_8));
            assertThat(connection.getResponseCode()).as(sql).isEqualTo(200);
            connection.disconnect();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<List<Object>> query(String sql) {
        return engine.read(
                        "clickhousereader",
                        login() + "'connection': [{'jdbcUrl': '" + server.url() + "', 'querySql': " + json(sql) + "}]}")
                .assertSucceeded()
                .texts();
    }

    private static String on(String name, String more) {
        return login() + "'connection': [{'jdbcUrl': '" + server.url() + "', 'table': '" + name + "'}], 'column': ['*']"
                + more + "}";
    }

    private static String login() {
        return "{'username': '" + server.user() + "', 'password': '" + server.password() + "', ";
    }

    private static String unique() {
        return "t" + UUID.randomUUID().toString().replace("-", "");
    }
}
