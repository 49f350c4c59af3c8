package io.dataxosgi.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.RefusingPort;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The libraries of the connectors for other stores work from inside their bundles, in both hosts. */
class StoresIT {
    private static final int ROWS = 20_000;

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @RegisterExtension
    static final SharedServer MONGODB = new SharedServer(ServerKind.MONGODB);

    @RegisterExtension
    static final SharedServer CLICKHOUSE = new SharedServer(ServerKind.CLICKHOUSE);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void rowsGoThroughMongodbAndClickhouseUnchanged(Host host) throws Exception {
        List<String> lines =
                IntStream.range(0, ROWS).mapToObj(n -> n + ",北风 " + n).sorted().toList();
        Files.write(folder.resolve("in.csv"), lines);
        DatabaseServer server = CLICKHOUSE.get();
        String mongodb =
                "{'address': '127.0.0.1:%d', 'dbName': 'datax', 'collectionName': '%s', 'column': [{'name': 'id', 'type': 'long'}, 'name']}"
                        .formatted(MONGODB.get().port(), host);
        String clickhouse =
                "'username': '%s', 'password': '%s', 'column': ['*'], 'connection': [{'jdbcUrl': '%s', 'table': '%s'}]}"
                        .formatted(server.username(), server.password(), server.jdbcUrl(), host);

        run(
                        host,
                        "txtfilereader",
                        "{'path': 'in.csv', 'column': [{'index': 0, 'type': 'long'}, {'index': 1, 'type': 'string'}]}",
                        "mongodbwriter",
                        mongodb)
                .expect(0);
        run(host, "mongodbreader", mongodb, "clickhousewriter", "{'createTable': true, " + clickhouse)
                .expect(0);
        run(
                        host,
                        "clickhousereader",
                        "{'splitPk': 'id', " + clickhouse,
                        "txtfilewriter",
                        "{'path': 'out', 'fileName': 'f', 'writeMode': 'append'}")
                .expect(0);

        List<String> returned = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            for (Path file : files.toList()) {
                returned.addAll(Files.readAllLines(file));
            }
        }
        Collections.sort(returned);
        assertThat(returned).isEqualTo(lines);
    }

    /** One answer does for every request of the three. */
    @ParameterizedTest
    @EnumSource
    void writersOverHttpSendTheirRows(Host host) throws Exception {
        List<String> bodies = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                boolean head = exchange.getRequestMethod().equals("HEAD");
                exchange.sendResponseHeaders(200, head ? -1 : 0);
                if (!head) {
                    exchange.getResponseBody()
                            .write("{\"Status\": \"Success\", \"items\": [{\"index\": {\"status\": 201}}]}"
                                    .getBytes(UTF_8));
                }
            }
        });
        server.start();
        try {
            String address = "'127.0.0.1:" + server.getAddress().getPort() + "'";
            String load =
                    "{'loadUrl': " + address + ", 'username': 'u', 'database': 'd', 'table': 't', 'column': ['v']}";
            Map<String, String> writers = Map.of(
                    "doriswriter",
                    load,
                    "starrockswriter",
                    load,
                    "elasticsearchwriter",
                    "{'endpoint': " + address + ", 'index': 't', 'column': [{'name': 'v', 'type': 'text'}]}");
            for (Map.Entry<String, String> writer : writers.entrySet()) {
                run(
                                host,
                                "streamreader",
                                "{'sliceRecordCount': 1, 'column': [{'value': 'for " + writer.getKey() + "'}]}",
                                writer.getKey(),
                                writer.getValue())
                        .expect(0);

                assertThat(bodies).anyMatch(body -> body.contains("for " + writer.getKey()));
            }
        } finally {
            server.stop(0);
        }
    }

    /** No server of these can be had, so each driver gets as far as its greeting. A server must do so more than once. */
    @ParameterizedTest
    @EnumSource
    void driversReachTheirServers(Host host) throws Exception {
        Map<String, String> urls = Map.of(
                "oraclereader",
                "jdbc:oracle:thin:@//127.0.0.1:PORT/shop",
                "sqlserverreader",
                "jdbc:sqlserver://127.0.0.1:PORT;loginTimeout=5",
                "dorisreader",
                "jdbc:mysql://127.0.0.1:PORT/shop");
        for (Map.Entry<String, String> reader :
                Collections.nCopies(host == Host.KARAF ? 2 : 1, urls.entrySet()).stream()
                        .flatMap(Set::stream)
                        .toList()) {
            try (RefusingPort server = new RefusingPort()) {
                String url = reader.getValue().replace("PORT", Integer.toString(server.port()));

                Result result = run(
                        host,
                        reader.getKey(),
                        "{'username': 'u', 'password': 's3cret', 'column': ['*'], 'connection': [{'jdbcUrl': '" + url
                                + "', 'table': 't'}]}",
                        "streamwriter",
                        "{}");

                assertThat(result.expect(1).text())
                        .contains("cannot connect to")
                        .doesNotContain("https://");
                assertThat(server.connections()).as(reader.getKey()).isPositive();
            }
        }
    }

    private Result run(Host host, String reader, String from, String writer, String to) throws Exception {
        Files.writeString(
                folder.resolve("job.json"),
                TestJob.from(reader, from).to(writer, to).channels(2).text());
        return host.execute(DATAX, folder, "run", "job.json");
    }
}
