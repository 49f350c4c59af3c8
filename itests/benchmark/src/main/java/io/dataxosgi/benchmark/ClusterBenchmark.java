package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Measures what the mode distribute costs, and how it scales when each node is held to a rate. */
record ClusterBenchmark(ClusterNodes nodes, Path folder, int rounds) {
    private static final int NODES = 4;
    private static final long NODE_RATE = 20_000;
    private static final int SCALING_CHANNELS = 8;
    private static final long MOST_SCALING_ROWS = 800_000;
    private static final int SMALL_FILES = 3000;
    private static final int SLOW_GROUPS = 30;
    private static final int SLOW_SECONDS = 12;
    /** Enough for every task to have news in every report. */
    private static final int SLOW_RATE = 10;

    private static final int REPORTS_PER_SECOND = 5;
    private static final String SINK = "{'name': 'streamwriter', 'parameter': {'print': false}}";

    /** Takes the distribution's folder, an empty folder for the data, the number of rows, and the number of rounds. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]).toAbsolutePath();
        long rows = Long.parseLong(args[2]);
        try (ClusterNodes nodes = new ClusterNodes(Path.of(args[0]).toAbsolutePath(), folder, NODES)) {
            ClusterBenchmark benchmark = new ClusterBenchmark(nodes, folder, Integer.parseInt(args[3]));
            nodes.grow(1);
            benchmark.overhead(rows);
            benchmark.scaling(Math.min(rows, MOST_SCALING_ROWS) / SCALING_CHANNELS * SCALING_CHANNELS);
            benchmark.costs();
        }
    }

    /** The first round of each only warms the server up. */
    private void overhead(long rows) throws IOException {
        MixedRows.writeCsv(folder.resolve("a.csv"), 1, rows / 2, false);
        MixedRows.writeCsv(folder.resolve("b.csv"), rows / 2 + 1, rows - rows / 2, false);
        try (DatabaseServer server = ServerKind.POSTGRESQL.start()) {
            Path job =
                    job("load", "'speed': {'channel': 2}", """
                    {'name': 'txtfilereader', 'parameter': {'path': '%s/?.csv', 'nullFormat': '\\\\N', 'column': %s}}""".formatted(folder, MixedRows.TEXT_COLUMNS), """
                    {'name': 'postgresqlwriter', 'parameter': {'username': '%s', 'password': '%s', 'column': ['*'],
                      'preSql': ['drop table if exists target', 'create table target (%s)'],
                      'connection': [{'jdbcUrl': '%s', 'table': ['target']}]}}""".formatted(
                            server.username(), server.password(), MixedRows.POSTGRESQL_COLUMNS, server.jdbcUrl()));
            List<String> modes = List.of("standalone", "distribute");
            double[][] seconds = new double[2][rounds + 1];
            for (int round = 0; round <= rounds; round++) {
                for (int mode : List.of(round % 2, 1 - round % 2)) {
                    seconds[mode][round] = nodes.run(job, modes.get(mode), rows);
                    System.err.printf(
                            Locale.ROOT, "round %d: %s took %.2f s%n", round, modes.get(mode), seconds[mode][round]);
                }
            }
            double alone = Entrant.median(DoubleStream.of(seconds[0]).skip(1));
            double cluster = Entrant.median(DoubleStream.of(seconds[1]).skip(1));
            Benchmark.print(
                    "%,d rows, CSV to PostgreSQL: standalone %.2f s, a cluster of one %.2f s, overhead %.1f %% (goal: at most 15)",
                    rows, alone, cluster, (cluster / alone - 1) * 100);
        }
    }

    private void scaling(long rows) throws IOException {
        Path job =
                job("scaling", "'speed': {'channel': " + SCALING_CHANNELS + "}", stream(rows / SCALING_CHANNELS), SINK);
        double[] rates = new double[2];
        for (int size : List.of(1, NODES)) {
            nodes.grow(size);
            nodes.run(job, "distribute", rows);
            nodes.set("maxRecordsPerSecond", NODE_RATE);
            rates[size / NODES] = rows / nodes.run(job, "distribute", rows);
            nodes.set("maxRecordsPerSecond", 0);
        }
        Benchmark.print(
                "At %,d rows/s a node: one node %,.0f rows/s, %d nodes %,.0f rows/s, %.2f times as many (goal: at least 3.5)",
                NODE_RATE, rates[0], NODES, rates[1], rates[1] / rates[0]);
    }

    /** The submitting node is drained, so that all of its CPU time goes to directing the others. */
    private void costs() throws IOException {
        nodes.shell(1, "datax:drain");
        Path small = Files.createDirectory(folder.resolve("small"));
        for (int file = 0; file < SMALL_FILES; file++) {
            Files.writeString(small.resolve(file + ".csv"), file + "\n");
        }
        String files = "{'name': 'txtfilereader', 'parameter': {'path': '" + small + "', 'column': ['*']}}";
        Path tasks = job("tasks", "'speed': {'channel': 15}", files, SINK);
        Benchmark.print(
                "CPU of the submitting node for each task: %.2f ms", cpuMillisOf(tasks, SMALL_FILES) / SMALL_FILES);

        int channels = SLOW_GROUPS * 5;
        String speed = "'speed': {'channel': " + channels + ", 'record': " + channels * SLOW_RATE + "}";
        Path reports = job("reports", speed, stream(SLOW_SECONDS * SLOW_RATE), SINK);
        double millis = cpuMillisOf(reports, (long) channels * SLOW_SECONDS * SLOW_RATE);
        Benchmark.print(
                "CPU of the submitting node for each report of five tasks: %.2f ms",
                millis / (SLOW_GROUPS * SLOW_SECONDS * REPORTS_PER_SECOND));
    }

    /** The last of three runs, by when the compiler has done most of its work. */
    private double cpuMillisOf(Path job, long rows) throws IOException {
        nodes.run(job, "distribute", rows);
        nodes.run(job, "distribute", rows);
        double before = nodes.cpu();
        nodes.run(job, "distribute", rows);
        return (nodes.cpu() - before) * 1000;
    }

    private Path job(String name, String setting, String reader, String writer) throws IOException {
        return Files.writeString(folder.resolve(name + ".json"), """
                {'job': {'setting': {'sharedPaths': ['%s'], %s}, 'content': [{'reader': %s, 'writer': %s}]}}
                """.formatted(folder, setting, reader, writer));
    }

    private static String stream(long rowsPerChannel) {
        return "{'name': 'streamreader', 'parameter': {'sliceRecordCount': " + rowsPerChannel
                + ", 'column': [{'type': 'long', 'value': 7}]}}";
    }
}
