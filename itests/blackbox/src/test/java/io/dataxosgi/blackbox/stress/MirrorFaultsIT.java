package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Launch;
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
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded faults against mirrors that follow a workload of transfers. {@code itests/faults} runs it at length. */
class MirrorFaultsIT {
    private static final int FAULTS = Integer.getInteger("faults.count", 0);
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int FAULTS_PER_MIRROR = FAULTS == 0 ? 3 : 21;

    private enum Fault {
        KILL,
        UPGRADE,
        CRASH_OF_SOURCE,
        CRASH_OF_TARGET
    }

    @TempDir
    static Path folder;

    private static Installation datax;
    private static DatabaseServer postgresql;
    private static DatabaseServer mariadb;
    private final Map<String, Integer> tally = new TreeMap<>();
    private int versions;

    @BeforeAll
    static void startServers() throws Exception {
        datax = Installation.small(folder);
        postgresql = SharedServer.startOrSkip(ServerKind.POSTGRESQL, List.of("--wal_level=logical"));
        mariadb = SharedServer.startOrSkip(
                ServerKind.MARIADB, List.of("--log-bin=log", "--binlog-format=ROW", "--binlog-row-metadata=FULL"));
    }

    @AfterAll
    static void stopServers() throws IOException {
        try (DatabaseServer first = postgresql;
                DatabaseServer second = mariadb) {
            datax = null;
        }
    }

    @Test
    void theTargetEndsEqualAndItsTotalNeverMoves() throws Exception {
        int mirrors = 0;
        for (; mirrors < 2 || mirrors * FAULTS_PER_MIRROR < FAULTS; mirrors++) {
            DatabaseServer from = mirrors % 2 == 0 ? postgresql : mariadb;
            Optional<DatabaseServer> to = List.of(
                            Optional.of(mariadb), Optional.of(postgresql), Optional.<DatabaseServer>empty())
                    .get(mirrors % 3);
            try (Follower follower = new Follower(mirrors, from, to, (mirrors + mirrors / 6) % 2 == 0)) {
                follower.run();
            }
        }
        System.out.printf(
                "%d faults in %d mirrors of seed %d: each target equal, no total moved%n",
                mirrors * FAULTS_PER_MIRROR, mirrors, SEED);
        tally.forEach((what, times) -> System.out.printf("%6d  %s%n", times, what));
        assertThat(tally).containsKeys(Fault.KILL.name(), Fault.UPGRADE.name());
    }

    /** The campaign can fail. */
    @Test
    void withAPositionThatLagsBehindItsRowsChangesDouble() throws Exception {
        Bank source = Bank.on(mariadb, "lagging").open();
        Bank target = Bank.in(folder.resolve("lagging.db"));
        mirror(source, target).run().expect(0);
        target.execute("CREATE TABLE earlier AS SELECT * FROM datax_mirror");
        source.execute("INSERT INTO entry VALUES (1, 1)");
        mirror(source, target).run().expect(0);
        target.assertEquals(source, "before");

        target.execute(
                "DELETE FROM datax_mirror", "INSERT INTO datax_mirror SELECT * FROM earlier", "DROP TABLE earlier");
        mirror(source, target).run().expect(0);

        assertThatThrownBy(() -> target.assertEquals(source, "after")).isInstanceOf(AssertionError.class);
    }

    private static Launch mirror(Bank source, Bank target, String... options) {
        return datax.bin(
                "datax",
                Stream.concat(Stream.of("mirror", source.address(), target.address()), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** One mirror, in a server or on the command line. */
    private final class Follower implements AutoCloseable {
        private final Random random;
        private final DatabaseServer from;
        private final Optional<DatabaseServer> to;
        private final Bank source;
        private final Bank target;
        private final Business business;
        private final boolean inServer;
        private final List<Fault> struck = new ArrayList<>();
        private Server server;
        private Running process;

        Follower(int number, DatabaseServer from, Optional<DatabaseServer> to, boolean inServer) throws SQLException {
            this.random = new Random(new SplittableRandom(SEED + number).nextLong());
            this.from = from;
            this.to = to;
            this.inServer = inServer;
            source = Bank.on(from, "source" + number).open();
            target = to.isPresent() ? Bank.on(to.get(), "target" + number) : Bank.in(folder.resolve(number + ".db"));
            business = new Business(source, new Random(random.nextLong()));
        }

        void run() throws Exception {
            start();
            if (inServer) {
                server.shell("datax:mirror %s '%s' --follow --detach".formatted(source.address(), target.address()))
                        .expect(0);
            }
            awaitProgress();
            // The first copy has promised nothing until it is over, which a further change shows.
            awaitProgress();
            business.audit(target);
            List<Fault> choices = inServer
                    ? List.of(
                            Fault.UPGRADE,
                            Fault.CRASH_OF_SOURCE,
                            Fault.KILL,
                            Fault.UPGRADE,
                            Fault.CRASH_OF_TARGET,
                            Fault.UPGRADE)
                    : List.of(Fault.KILL, Fault.CRASH_OF_TARGET, Fault.KILL, Fault.CRASH_OF_SOURCE, Fault.KILL);
            while (struck.size() < FAULTS_PER_MIRROR) {
                Fault fault = choices.get(FAULTS == 0 ? struck.size() : random.nextInt(choices.size()));
                strike(fault == Fault.CRASH_OF_TARGET && to.isEmpty() ? Fault.KILL : fault);
                awaitProgress();
            }
            business.close();
            await().atMost(Running.PATIENCE).pollInSameThread().until(() -> target.lastEntry() == source.lastEntry());
            target.assertEquals(source, toString());
            assertThat(business.totals()).as(toString()).containsExactly(0L);
            stop();
            assertThat(mirror(source, target, "--drop").run().expect(0).text()).contains("forgotten its position");
        }

        private void start() throws IOException {
            server = inServer ? new Server(datax) : null;
            process = inServer
                    ? server.process()
                    : mirror(source, target, "--follow").start();
        }

        private void stop() throws Exception {
            if (inServer) {
                try (Stream<Path> kept = Files.walk(datax.state().resolve("following"))) {
                    assertThat(kept.filter(Files::isRegularFile))
                            .singleElement()
                            .satisfies(job -> assertThat(job).content().doesNotContain(source.password()));
                }
                String id = server.shell("datax:jobs --state running")
                        .out()
                        .replaceFirst("(?s).*?(\\d{8}-\\d{6}-\\w+).*", "$1");
                server.shell("datax:cancel " + id).expect(0);
                await().atMost(Running.PATIENCE)
                        .until(() -> !server.shell("datax:jobs --state running")
                                .out()
                                .contains(id));
            }
            process.kill();
        }

        private void strike(Fault fault) throws Exception {
            struck.add(fault);
            Stream.of(
                            fault.name(),
                            source.kind() + " into " + target.kind(),
                            inServer ? "in a server" : "on the command line")
                    .forEach(key -> tally.merge(key, 1, Integer::sum));
            switch (fault) {
                case KILL -> {
                    process.kill();
                    start();
                }
                case CRASH_OF_SOURCE -> from.crashAndRestart();
                case CRASH_OF_TARGET -> to.orElseThrow().crashAndRestart();
                case UPGRADE ->
                    upgrade((random.nextBoolean() ? source : target).kind().replace("mariadb", "mysql"));
            }
        }

        private void upgrade(String connector) throws IOException {
            String version = "2.0." + ++versions;
            Path jar = datax.resolve("deploy/datax-plugin-" + connector + ".jar");
            Files.move(
                    Jars.withVersion(jar, folder.resolve("next.jar"), version),
                    jar,
                    StandardCopyOption.REPLACE_EXISTING);
            // The old version is listed until no job holds it.
            server.awaitPlugins(plugins -> assertThat(plugins.lines().filter(line -> line.startsWith(connector)))
                    .isNotEmpty()
                    .allMatch(line -> line.contains(" " + version + " ")));
        }

        /** Until the target has a transfer that is yet to be made, after a number of others that varies. */
        private void awaitProgress() {
            long wanted = business.latest() + 1 + random.nextInt(30);
            await(toString())
                    .atMost(Running.PATIENCE)
                    .pollInterval(Duration.ofMillis(30))
                    .pollInSameThread()
                    .failFast(
                            () -> assertThat(process.ended()).as(process.text()).isNotDone())
                    .ignoreExceptionsInstanceOf(SQLException.class)
                    .until(() -> target.lastEntry() >= wanted);
        }

        @Override
        public String toString() {
            return "seed %d, %s into %s, after %s".formatted(SEED, source.url(), target.url(), struck);
        }

        @Override
        public void close() {
            business.close();
            if (process != null) {
                process.close();
            }
        }
    }
}
