package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Small jobs in one server, with five connectors replaced between rounds. {@code itests/soak} runs it at length. */
class SoakIT {
    private static final int ROUNDS = Integer.getInteger("soak.rounds", 2);
    private static final int JOBS_PER_ROUND = Integer.getInteger("soak.jobs", 6);
    private static final int ROUNDS_TO_LEVEL_OFF = 10;
    private static final List<String> CONNECTORS = List.of("stream", "txtfile", "sqlite", "postgresql", "mysql");

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @RegisterExtension
    static final SharedServer MARIADB = new SharedServer(ServerKind.MARIADB);

    @TempDir
    Path folder;

    private Installation installation;

    private record Usage(long loaders, long classes, long threads, long files, long heapKilobytes) {}

    @Test
    void retiredClassLoadersAreCollectedAndUsageLevelsOff() throws Exception {
        installation = new Installation(folder);
        Path script = script();
        // Soft references would otherwise hold a loader until the heap is full, and the idle cleaner of PostgreSQL's
        // driver would for half a minute.
        try (Server server =
                new Server(installation, "-XX:SoftRefLRUPolicyMSPerMB=0", "-Dpgjdbc.config.cleanup.thread.ttl=2000")) {
            server.shell("source " + script).expect(0);
            Usage first = usage(server);
            System.out.println("round 0: " + first);

            List<Usage> rounds = new ArrayList<>(List.of(first));
            for (int round = 1; round <= ROUNDS; round++) {
                upgrade(server, round + ".0.0");
                server.shell("source " + script).expect(0);
                rounds.add(usage(server));
                System.out.println("round " + round + ": " + rounds.get(round));
            }

            await().atMost(Running.PATIENCE).pollInterval(Duration.ofSeconds(3)).untilAsserted(() -> {
                Usage last = usage(server);
                assertThat(last.loaders()).as("%s after %s", last, first).isLessThanOrEqualTo(first.loaders());
                assertThat(last.files()).as("%s after %s", last, first).isLessThan(first.files() + CONNECTORS.size());
                if (ROUNDS >= ROUNDS_TO_LEVEL_OFF) {
                    assertLevel(rounds.get(ROUNDS / 2), last);
                }
            });
            System.out.println("at rest: " + usage(server));
        }
    }

    /** Caches and pools fill in the first half. One leaked thread or loader for each upgrade is beyond these bounds. */
    private static void assertLevel(Usage halfway, Usage last) {
        assertThat(last.threads()).as("%s after %s", last, halfway).isLessThan(halfway.threads() + ROUNDS / 2);
        assertThat(last.classes()).as("%s after %s", last, halfway).isLessThan(halfway.classes() * 102 / 100);
        assertThat(last.heapKilobytes())
                .as("%s after %s", last, halfway)
                .isLessThan(halfway.heapKilobytes() * 110 / 100);
    }

    private Path script() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "1\n2\n3\n");
        String csv = "{'name': 'txtfilereader', 'parameter': {'path': 'in.csv'}}";
        Jobs.write(folder.resolve("files.json"), Jobs.rows(3, "x"), Jobs.files());
        Jobs.write(folder.resolve("0.json"), csv, writer("sqlite", "", "jdbc:sqlite:soak.db"));
        roundTrip("1.json", "postgresql", POSTGRESQL.get());
        roundTrip("2.json", "mysql", MARIADB.get());
        return Files.writeString(
                folder.resolve("round"),
                IntStream.range(0, JOBS_PER_ROUND)
                        .mapToObj(job -> "datax:run " + job % 3 + ".json\n")
                        .collect(Collectors.joining("", "cd " + folder + "\ndatax:run files.json\n", "")));
    }

    private void roundTrip(String file, String connector, DatabaseServer server) throws IOException {
        String login = "'username': '%s', 'password': '%s',".formatted(server.username(), server.password());
        String reader =
                "{'name': '%sreader', 'parameter': {%s 'connection': {'jdbcUrl': '%s', 'querySql': 'select 1'}}}"
                        .formatted(connector, login, server.jdbcUrl());
        Jobs.write(folder.resolve(file), reader, writer(connector, login, server.jdbcUrl()));
    }

    private static String writer(String connector, String login, String url) {
        return """
                {'name': '%swriter', 'parameter': {%s 'column': 'n', 'preSql': 'create table if not exists soak (n int)',
                  'connection': {'jdbcUrl': '%s', 'table': 'soak'}}}""".formatted(connector, login, url);
    }

    private void upgrade(Server server, String version) throws IOException {
        for (String connector : CONNECTORS) {
            Path jar = installation.resolve("deploy/datax-plugin-" + connector + ".jar");
            Files.move(
                    Jars.withVersion(jar, folder.resolve("next.jar"), version),
                    jar,
                    StandardCopyOption.REPLACE_EXISTING);
        }
        await().atMost(Running.PATIENCE)
                .untilAsserted(
                        () -> assertThat(server.shell("datax:plugins").out().lines())
                                .filteredOn(line -> CONNECTORS.stream().anyMatch(line::startsWith))
                                .hasSize(2 * CONNECTORS.size())
                                .allMatch(line -> line.contains(" " + version + " ")));
    }

    /** The histogram collects garbage first. Its columns are rank, instances, bytes and class. */
    private Usage usage(Server server) throws Exception {
        String pid = String.valueOf(server.process().pid());
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = installation
                .program(jcmd, pid, "GC.class_histogram")
                .run()
                .expect(0)
                .out();
        return new Usage(
                number(histogram, "(\\d+) +\\d+ +\\S+\\$BundleClassLoader\\s"),
                number(histogram, "(\\d+) +\\d+ +java.lang.Class "),
                entries(Path.of("/proc", pid, "task")),
                entries(Path.of("/proc", pid, "fd")),
                number(histogram, "Total +\\d+ +(\\d+)") / 1024);
    }

    private static long number(String text, String regex) {
        return Long.parseLong(Pattern.compile(regex)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private static long entries(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.count();
        }
    }
}
