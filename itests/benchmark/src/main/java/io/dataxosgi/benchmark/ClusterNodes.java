package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Copies of the distribution as the nodes of a cluster on loopback. Jobs are submitted on the first. */
final class ClusterNodes implements AutoCloseable {
    private static final int FIRST_PORT = 24_501;
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path folder;
    private final Shell shell;
    private final List<Process> servers = new ArrayList<>();

    /** Starts nothing. */
    ClusterNodes(Path distribution, Path folder, int size) {
        this.folder = folder;
        shell = new Shell(folder, Map.of());
        String addresses = IntStream.range(0, size)
                .mapToObj(node -> " 127.0.0.1:" + (FIRST_PORT + node))
                .collect(joining());
        shell.run(Shell.quote(distribution + "/bin/datax") + " cluster init keys" + addresses);
        for (int node = 1; node <= size; node++) {
            shell.run(
                    "cp -R %s node-%d; cp -R keys/node-%<d/. node-%<d/etc".formatted(Shell.quote(distribution), node));
        }
    }

    /** Starts nodes until so many are in the cluster. */
    void grow(int size) throws IOException {
        while (servers.size() < size) {
            int node = servers.size() + 1;
            ProcessBuilder server =
                    new ProcessBuilder(home(node) + "/bin/datax", "server", "--ssh-port=" + DatabaseServer.freePort());
            server.environment().put("DATAX_STATE", home(node) + "/state");
            servers.add(server.redirectErrorStream(true)
                    .redirectOutput(home(node).resolve("server.out").toFile())
                    .start());
            shell(node, "datax:plugins; feature:install datax-cluster; datax:nodes");
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (shell(1, "datax:nodes").split(" active ").length <= size) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("the nodes did not find each other");
            }
        }
    }

    /** Sets a key of every running node's settings. */
    void set(String key, long value) {
        for (int node = 1; node <= servers.size(); node++) {
            shell(node, "config:property-set -p io.dataxosgi.cluster " + key + " " + value);
        }
    }

    /** Runs a job, checks how many rows it wrote, and gives the seconds of its report. */
    double run(Path job, String mode, long rows) throws IOException {
        Path report = folder.resolve("report.json");
        shell(1, "datax:run --mode " + mode + " --report " + report + " " + job);
        String json = Files.readString(report);
        if (number(json, "recordsWritten") != rows) {
            throw new IllegalStateException("not " + rows + " rows were written: " + json);
        }
        return number(json, "seconds");
    }

    /** The CPU seconds that the first node has used. */
    double cpu() {
        return servers.get(0).info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
    }

    String shell(int node, String command) {
        return shell.run("node-" + node + "/bin/client -r 120 " + Shell.quote(command));
    }

    private static double number(String json, String key) {
        return Double.parseDouble(json.replaceFirst("(?s).*?\"" + key + "\": ([0-9.]+).*", "$1"));
    }

    private Path home(int node) {
        return folder.resolve("node-" + node);
    }

    @Override
    public void close() {
        servers.forEach(server -> server.destroyForcibly().onExit().join());
    }
}
