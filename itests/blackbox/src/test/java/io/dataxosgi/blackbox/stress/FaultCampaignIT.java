package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.FaultProxy;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded faults against the distribution. {@code itests/faults} runs it at length. */
class FaultCampaignIT {
    private static final int FAULTS = Integer.getInteger("faults.count", 0);
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int FAULTS_PER_LOAD = FAULTS == 0 ? 2 : 5;

    private static final List<String> GUARANTEES = List.of(FaultyLoad.DEFAULT, "atomic", "resumable");

    @TempDir
    static Path folder;

    private static Installation datax;

    private static final List<AutoCloseable> OPENED = new ArrayList<>();
    private static final Map<FaultSite, FaultyLoad.Remote> REMOTES = new LinkedHashMap<>();
    private static final List<FaultSite> SITES = new ArrayList<>();

    @BeforeAll
    static void prepareSites() throws Exception {
        datax = new Installation(folder);
        for (int part = 0; part < 2; part++) {
            int first = part * FaultyLoad.ROWS / 2;
            List<Integer> ids =
                    IntStream.range(first, first + FaultyLoad.ROWS / 2).boxed().toList();
            Files.write(
                    folder.resolve("source" + part + ".csv"),
                    ids.stream().map(FaultCampaignIT::line).toList());
            Files.write(
                    folder.resolve("spoilt" + part + ".csv"),
                    ids.stream().map(FaultCampaignIT::spoiltLine).toList());
        }
        addServer(ServerKind.POSTGRESQL, "postgresql", "prepareThreshold=0", "generate_series(0, %d) s (seq)");
        addServer(ServerKind.MARIADB, "mysql", "sslMode=DISABLED", "seq_0_to_%d");
        String sqlite = "jdbc:sqlite:" + folder.resolve("target.db");
        SITES.add(new FaultSite.Table("sqlite", sqlite, sqlite, "", ""));
        SITES.add(new FaultSite.Folder(folder.resolve("out")));
    }

    private static String line(int id) {
        return id + "," + "x".repeat(60);
    }

    /** The reader rejects one half of the bad lines, and the writer the other. */
    private static String spoiltLine(int id) {
        if (!FaultyLoad.isSpoilt(id)) {
            return line(id);
        }
        return id % 2000 < 1000 ? "x" + line(id) : id + ",\"" + FaultSite.REFUSED + "\"";
    }

    private static String files(String name) {
        return """
                {"name": "txtfilereader", "parameter": {"path": "%s/%s?.csv",
                  "column": [{"index": 0, "type": "long"}, {"index": 1, "type": "string"}]}}""".formatted(folder, name);
    }

    /** The servers keep their commits, unlike those of the other tests. */
    private static void addServer(ServerKind kind, String name, String plainWire, String numbers) throws Exception {
        DatabaseServer server = SharedServer.startOrSkip(kind, List.of());
        OPENED.add(server);
        FaultProxy proxy = new FaultProxy(server.port());
        OPENED.add(proxy);
        String url = server.jdbcUrl().replace(":" + server.port(), ":" + proxy.port()) + "?" + plainWire;
        FaultSite.Table site = new FaultSite.Table(name, server.jdbcUrl(), url, server.username(), server.password());
        site.execute(
                "CREATE TABLE source (id bigint PRIMARY KEY, name varchar(200))",
                "INSERT INTO source SELECT seq, repeat('x', 60) FROM " + numbers.formatted(FaultyLoad.ROWS - 1),
                "CREATE TABLE spoilt (id bigint PRIMARY KEY, name varchar(200))",
                "INSERT INTO spoilt SELECT * FROM source",
                "UPDATE spoilt SET name = '" + FaultSite.REFUSED + "' WHERE id % 1000 = 7");
        SITES.add(site);
        REMOTES.put(site, new FaultyLoad.Remote(server, proxy));
    }

    @AfterAll
    static void stopServers() throws Exception {
        for (AutoCloseable opened : OPENED) {
            opened.close();
        }
    }

    @Test
    void noRowIsLostOrDoubled() throws Exception {
        Map<String, Integer> tally = new TreeMap<>();
        int struck = 0;
        int loads = 0;
        for (; loads < SITES.size() || struck < FAULTS; loads++) {
            Random random = new Random(new SplittableRandom(SEED + loads).nextLong());
            FaultSite site = SITES.get(loads % SITES.size());
            String guarantee = GUARANTEES.get(loads % GUARANTEES.size());
            boolean dirty = loads % 5 % 2 == 1;
            // A target with no server of its own may read from one, and so meet its faults.
            FaultSite served = REMOTES.containsKey(site) ? site : SITES.get(random.nextInt(REMOTES.size()));
            boolean fromTable = random.nextBoolean();
            Optional<FaultyLoad.Remote> remote = Optional.ofNullable(REMOTES.get(fromTable ? served : site));
            String source = dirty ? "spoilt" : "source";
            String reader = fromTable ? ((FaultSite.Table) served).reader(source) : files(source);

            FaultyLoad load = new FaultyLoad(datax, folder, reader, site, guarantee, remote, random);
            List<String> faults = load.run(FAULTS_PER_LOAD, dirty);

            String which =
                    "load %d of seed %d, %s into %s, after %s".formatted(loads, SEED, guarantee, site.name(), faults);
            assertThat(damage(site, dirty))
                    .as(which)
                    .isEqualTo("0 lost, 0 doubled, " + (guarantee.equals(FaultyLoad.DEFAULT) ? 1 : 0) + " old");
            assertThat(load.rejected()).as(which).containsExactlyInAnyOrderElementsOf(spoiltIds(dirty));
            struck += faults.size();
            faults.forEach(fault -> Stream.of(
                            "into " + site.name(), guarantee, dirty ? "with dirty rows" : "with clean rows", fault)
                    .forEach(key -> tally.merge(key, 1, Integer::sum)));
        }
        System.out.printf("%d faults in %d loads of seed %d: no row lost, none doubled%n", struck, loads, SEED);
        tally.forEach((what, times) -> System.out.printf("%6d  %s%n", times, what));
        assertThat(struck).isPositive();
    }

    /** The campaign can fail. */
    @Test
    void withoutAGuaranteeRowsDouble() throws Exception {
        FaultSite site = SITES.get(2);
        Random random = new Random(SEED);
        String damage;
        int loads = 0;
        do {
            new FaultyLoad(datax, folder, files("source"), site, "none", Optional.empty(), random).run(2, false);
            damage = damage(site, false);
        } while (damage.contains(" 0 doubled") && ++loads < 10);

        System.out.println("With no guarantee: " + damage);
        assertThat(damage).startsWith("0 lost").doesNotContain(" 0 doubled");
    }

    private static List<Long> spoiltIds(boolean dirty) {
        return LongStream.range(0, FaultyLoad.ROWS)
                .filter(id -> dirty && FaultyLoad.isSpoilt(id))
                .boxed()
                .toList();
    }

    private static String damage(FaultSite site, boolean dirty) throws Exception {
        List<Long> all = site.ids();
        List<Long> ids = all.stream().filter(id -> id != FaultSite.OLD).toList();
        long distinct = ids.stream().distinct().count();
        return (FaultyLoad.ROWS - spoiltIds(dirty).size() - distinct) + " lost, " + (ids.size() - distinct)
                + " doubled, " + (all.size() - ids.size()) + " old";
    }
}
