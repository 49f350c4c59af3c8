package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Servers that are set up as the manual says. Each has a loopback address of its own, so no port can be taken. */
final class Cluster implements AutoCloseable {
    static final int PORT = 24_500;

    private final Path root;
    private final String network = "127." + (1 + new Random().nextInt(250)) + "." + new Random().nextInt(250) + ".";
    private final List<Installation> installations = new ArrayList<>();
    private final Map<Integer, Server> servers = new TreeMap<>();

    /** Starts nothing. */
    Cluster(Path root, int size, String settings) throws Exception {
        this.root = root;
        for (int node = 1; node <= size; node++) {
            installations.add(new Installation(root.resolve("server-" + node)));
        }
        Path keys = init("keys");
        for (int node = 1; node <= size; node++) {
            Installation datax = installation(node);
            datax.program(
                            "cp",
                            "-R",
                            keys + "/node-" + node + "/.",
                            datax.resolve("etc").toString())
                    .run()
                    .expect(0);
            Files.writeString(
                    datax.resolve("etc/io.dataxosgi.cluster.cfg"), settings + "\n", StandardOpenOption.APPEND);
        }
    }

    /** Each folder gets an authority of its own. */
    Path init(String folder) throws Exception {
        List<String> words =
                new ArrayList<>(List.of("cluster", "init", root.resolve(folder).toString()));
        IntStream.rangeClosed(1, installations.size()).forEach(node -> words.add(address(node)));
        installation(1).bin("datax", words.toArray(String[]::new)).run().expect(0);
        return root.resolve(folder);
    }

    String host(int node) {
        return network + node;
    }

    String address(int node) {
        return host(node) + ":" + PORT;
    }

    Installation installation(int node) {
        return installations.get(node - 1);
    }

    Server node(int node) {
        return servers.get(node);
    }

    /** Starts the nodes that are down, and waits until the first sees them all. */
    void startAll() throws Exception {
        int[] all = IntStream.rangeClosed(1, installations.size()).toArray();
        start(all);
        await().atMost(Running.PATIENCE)
                .untilAsserted(
                        () -> assertThat(node(1).shell("datax:nodes").text().lines())
                                .filteredOn(line -> line.contains(" active "))
                                .hasSize(all.length));
    }

    void start(int... nodes) throws Exception {
        List<Integer> down = IntStream.of(nodes)
                .boxed()
                .filter(node -> !servers.containsKey(node))
                .toList();
        for (int node : down) {
            servers.put(node, new Server(installation(node), "-XX:+UseSerialGC"));
        }
        for (int node : down) {
            node(node).shell("datax:plugins\nfeature:install datax-cluster").expect(0);
        }
    }

    void kill(int node) {
        servers.remove(node).close();
    }

    void awaitState(int asked, int node, String state) {
        await().atMost(Running.PATIENCE)
                .untilAsserted(() -> assertThat(node(asked).shell("datax:nodes").text())
                        .containsPattern(Pattern.quote(address(node)) + " +" + state));
    }

    /** Starts a job on the first node. */
    Running submit(Path job, Path report) throws IOException {
        return node(1).start("datax:run --mode distribute --report '" + report + "' '" + job + "'");
    }

    @Override
    public void close() {
        servers.values().forEach(Server::close);
    }
}
