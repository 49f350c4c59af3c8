package io.dataxosgi.plugin.elasticsearch;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on OpenSearch, or with {@code -Ddatax.elasticsearch=true} on Elasticsearch. */
@Tag("slow")
class ElasticsearchTest extends OnANode implements ConnectorContract {
    private static AutoCloseable server;
    private static int port;

    @BeforeAll
    static void startServer(@TempDir Path home) throws IOException {
        if (Boolean.getBoolean("datax.elasticsearch")) {
            DatabaseServer started = SharedServer.startOrSkip(ServerKind.ELASTICSEARCH, List.of());
            server = started;
            port = started.port();
        } else {
            OpenSearch started = new OpenSearch(home);
            server = started;
            port = started.port();
        }
    }

    @AfterAll
    static void stopServer() throws Exception {
        server.close();
    }

    @Override
    int port() {
        return port;
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> columns) throws IOException {
        String name = unique();
        request("PUT", name, "{'settings': {'number_of_replicas': 0, 'translog.durability': 'async'}}");
        String type = switch (columns.get(1)) {
            case BOOLEAN -> "boolean";
            case LONG -> "long";
            case FLOAT, DOUBLE, DECIMAL -> "double";
            case BYTES -> "binary";
            case DATE, DATE_TIME, INSTANT -> "date";
            default -> "keyword";
        };
        String fields = "'column': [{'name': 'c0', 'type': 'long'}, {'name': 'c1', 'type': '%s'}]";
        return Table.writtenBy("elasticsearchwriter", on(name, fields.formatted(type)))
                .readBy(
                        "elasticsearchreader",
                        on(name, fields.formatted(columns.get(1) == Kind.DECIMAL ? "decimal" : type)));
    }

    /** A term of the index has fewer bytes. */
    @Override
    public Object misfit() {
        return "x".repeat(40_000);
    }

    @Override
    public boolean keepsKind(Kind kind) {
        return !Set.of(Kind.FLOAT, Kind.DATE, Kind.TIME, Kind.DATE_TIME).contains(kind);
    }

    @Override
    public boolean holds(Object value) {
        return !(value instanceof Double number) || Double.isFinite(number);
    }

    @Test
    void columnGivesTheMappingAndTheDocument() throws IOException {
        List<Object> values = row("a", 1, "north", "10/03/2024 02:30", "20240310", "1-,-2", "[{\"k\": 1}]", null);

        engine.write("elasticsearchwriter", on(index, """
    'dstDynamic': 'false', 'enableWriteNull': false, 'column': [{'name': 'pk', 'type': 'keyword'}, {'type': 'id'},
      {'name': 'place', 'type': 'keyword', 'ignore_above': 9},
      {'name': 'at', 'type': 'date', 'format': 'dd/MM/yyyy HH:mm', 'timezone': '+02:00'},
      {'name': 'day', 'type': 'date', 'origin': true, 'format': 'yyyyMMdd'},
      {'name': 'sizes', 'type': 'long', 'array': true, 'dstArray': true}, {'name': 'parts', 'type': 'nested'}, {'name': 'none', 'type': 'text'}]"""), List.of(values)).assertSucceeded();

        assertThat(request("GET", index + "/_source/a1", ""))
                .isEqualTo(
                        "{\"place\":\"north\",\"at\":\"2024-03-10T02:30:00+02:00\",\"day\":\"20240310\",\"sizes\":[1,2],\"parts\":[{\"k\":1}]}");
        assertThat(request("GET", index + "/_mapping", ""))
                .contains("\"ignore_above\":9", "\"format\":\"yyyyMMdd\"", "\"type\":\"nested\"");
    }

    @Test
    void objectMayHaveSingleQuotesAndAStarIsNoField() {
        engine.write(
                        "elasticsearchwriter",
                        on(index, "'column': [{'name': 'o', 'type': 'object'}]"),
                        List.of(row("{'a': 'b'}")))
                .assertSucceeded();

        assertThat(read("['o.a']")).containsExactly(row("b"));
        assertThat(engine.read("elasticsearchreader", on(index, "'column': ['*']"))
                        .error())
                .contains("give _source for the whole document");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{'state': ['gone']}]", "'[{\"state\": \"gone\"}]'"})
    void updateMergesByACombinedIdAndDeleteByRemoves(String deleteBy) {
        String key =
                "'column': [{'name': 'a', 'type': 'long'}, {'name': 'b', 'type': 'keyword'}, {'name': '%s', 'type': 'keyword'}, {'name': 'id', 'type': 'id', 'combineFields': ['a', 'b']}]";
        engine.write(
                        "elasticsearchwriter",
                        on(index, key.formatted("old")),
                        List.of(row(1, "x", "kept"), row(2, "x", "doomed")))
                .assertSucceeded();

        TestRun run = engine.write(
                        "elasticsearchwriter",
                        on(index, "'actionType': 'update', 'deleteBy': " + deleteBy + ", " + key.formatted("state")),
                        List.of(
                                row(1, "x", "first"),
                                row(1, "x", "last"),
                                row(2, "x", "gone"),
                                row(3, "x", "gone"),
                                row(null, "x", "keyless"),
                                row(4, "x".repeat(600), "long")))
                .assertSucceeded();

        assertThat(run.dirtyRows()).hasSize(2);
        assertThat(run.totals().recordsFiltered())
                .as("the deletion that found nothing")
                .isEqualTo(1);
        assertThat(read("['_id', 'old', 'state']")).containsExactly(row("1-x", "kept", "last"));
    }

    @Test
    void takenIdAndOlderVersionAreDirty() {
        String columns =
                "'column': [{'type': 'id'}, {'type': 'version'}, {'type': 'routing'}, {'name': 'v', 'type': 'keyword'}]";

        TestRun versions = engine.write(
                        "elasticsearchwriter",
                        on(index, columns),
                        List.of(row(1, 5, "r", "new"), row(1, 4, "r", "older")))
                .assertSucceeded();
        TestRun created = engine.write(
                        "elasticsearchwriter",
                        on(index, "'actionType': 'create', " + columns),
                        List.of(row(1, 9, "r", "taken"), row(2, 9, "r", "free")))
                .assertSucceeded();

        assertThat(List.of(versions.dirtyRows(), created.dirtyRows()))
                .allSatisfy(
                        dirty -> assertThat(dirty).singleElement().asString().contains("version conflict"));
        assertThat(read("['_routing', 'v']")).containsExactlyInAnyOrder(row("r", "new"), row("r", "free"));
    }

    @Test
    void truncateKeepsTheShardsAndAnExclusiveAliasMoves() throws IOException {
        String alias = unique();
        request("PUT", unique(), "{'aliases': {'" + alias + "': {}}}");
        request("PUT", index, "{'settings': {'number_of_shards': 2}}");
        request("POST", index + "/_doc", "{'v': 'old'}");
        String rest = "'cleanup': true, 'settings': {'index': {'number_of_replicas': 0}}, 'alias': '" + alias
                + "', 'aliasMode': 'exclusive', 'column': [{'name': 'v', 'type': 'long'}]";

        engine.write("elasticsearchwriter", on(index, rest), List.of(row(1))).assertSucceeded();

        assertThat(read("['v']")).containsExactly(row(1L));
        assertThat(request("GET", index + "/_settings", ""))
                .contains("\"number_of_shards\":\"2\"", "\"number_of_replicas\":\"0\"");
        assertThat(JsonParser.parseString(request("GET", "_alias/" + alias, ""))
                        .getAsJsonObject()
                        .keySet())
                .containsExactly(index);
        assertThat(engine.write("elasticsearchwriter", on(alias, rest), List.of(row(1)))
                        .error())
                .contains("is an alias");
        assertThat(engine.write("elasticsearchwriter", on("t*", rest), List.of(row(1)))
                        .error())
                .contains("no wildcard");
    }

    @Test
    void readerKeepsEveryDigitAndFollowsPathsAndTheQuery() throws IOException {
        request(
                "POST",
                index + "/_doc",
                "{'n': 1, 'price': 73100492857713905.410000000007, 'who': {'name': 'Li'}, 'a.b': true, 'parts': [{'k': 1}, {}], 'at': 1500}");
        request("POST", index + "/_doc?refresh=true", "{'n': 2}");

        TestRun run = engine.read(
                "elasticsearchreader",
                on(
                        index,
                        "'query': {'range': {'n': {'lt': 2}}}, 'column': ['price', 'who.name', 'who', 'a.b', 'parts.k', {'name': 'at', 'type': 'date'}, 'missing']"));

        assertThat(run.assertSucceeded().rows())
                .containsExactly(row(
                        new BigDecimal("73100492857713905.410000000007"),
                        "Li",
                        "{\"name\":\"Li\"}",
                        true,
                        "[1,null]",
                        Instant.ofEpochMilli(1500),
                        null));
        assertThat(request(
                        "GET",
                        "_nodes/stats/indices/search?level=indices&filter_path=**." + index + ".search.scroll_current",
                        ""))
                .contains("\"scroll_current\":0");
    }

    @Override
    public Optional<TestJob> damagedSource() throws IOException {
        request("PUT", index, "{'mappings': {'dynamic': false}}");
        for (String document : List.of("{'id': 1, 'n': 1}", "{'id': 2, 'n': 'x'}", "{'id': 3, 'n': 3}")) {
            request("POST", index + "/_doc?refresh=true", document);
        }
        return Optional.of(
                TestJob.from("elasticsearchreader", on(index, "'column': ['id', {'name': 'n', 'type': 'long'}]")));
    }

    @Test
    void mistakesAreNamedAndAnEndpointThatIsDownIsPassedOver() throws IOException {
        request("PUT", index, "{'mappings': {'properties': {'v': {'type': 'long'}}}}");
        String column = "'column': [{'name': 'v', 'type': '%s'}]";

        assertThat(engine.read("elasticsearchreader", on("nothing*", "'column': ['v']"))
                        .error())
                .contains("no such index");
        assertThat(engine.read("elasticsearchreader", on(index, "'column': ['v'], 'query': {'nonsense': {}}"))
                        .error())
                .contains("nonsense")
                .hasLineCount(1);
        assertThat(engine.write("elasticsearchwriter", on(index, column.formatted("keyword")), List.of(row(1)))
                        .error())
                .contains("column does not fit the mapping");
        assertThat(engine.write("elasticsearchwriter", on(unique(), column.formatted("lnog")), List.of(row(1)))
                        .error())
                .contains("cannot create", "lnog");
        assertThat(engine.write(
                                "elasticsearchwriter",
                                on(index, "'ignoreParseError': false, 'dynamic': true, " + column.formatted("keyword")),
                                List.of(row("x")))
                        .error())
                .contains("row 1 of task 0", "ignoreParseError");
        assertThat(engine.write(
                                "elasticsearchwriter",
                                on(index, "'actionType': 'update', " + column.formatted("long")),
                                List.of(row(1)))
                        .error())
                .contains("it needs an id");

        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            engine.write(
                            "elasticsearchwriter",
                            on(index, column.formatted("long"))
                                    .replace("'http://", "'http://127.0.0.1:" + deaf.getLocalPort() + ",http://"),
                            List.of(row(1)))
                    .assertSucceeded();
        }
        assertThat(read("['v']")).containsExactly(row(1L));
    }
}
