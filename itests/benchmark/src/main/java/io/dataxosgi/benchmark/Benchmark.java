package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Loads the same CSV files into PostgreSQL with each entrant in turn, checks the table, and prints the medians. */
public final class Benchmark {
    private static final int FILES = 2;

    private record Entrant(String name, List<ProcessBuilder> processes, List<Double> seconds) {
        Entrant(String name, List<ProcessBuilder> processes) {
            this(name, processes, new ArrayList<>());
        }

        double median() {
            List<Double> sorted = seconds.stream().sorted().toList();
            return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        }
    }

    private final Path folder;
    private final DatabaseServer server;
    private final Psql psql;

    private Benchmark(Path folder, DatabaseServer server) throws IOException {
        this.folder = folder;
        this.server = server;
        this.psql = new Psql(server);
    }

    /** Takes the distribution's folder, an empty folder for the data, the number of rows, and the number of rounds. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try (DatabaseServer server = ServerKind.POSTGRESQL.start()) {
            new Benchmark(Path.of(args[1]), server)
                    .run(Path.of(args[0]), Long.parseLong(args[2]), Integer.parseInt(args[3]));
        }
    }

    private void run(Path home, long rows, int rounds) throws IOException, InterruptedException {
        List<ProcessBuilder> copies = new ArrayList<>();
        for (int i = 0; i < FILES; i++) {
            Path file = folder.resolve("part-" + i + ".csv");
            long first = rows * i / FILES;
            MixedRows.writeCsv(file, first + 1, rows * (i + 1) / FILES - first, false);
            copies.add(psql.command("\\copy target from " + file.getFileName() + " csv null '" + MixedRows.NULL + "'")
                    .directory(folder.toFile()));
        }
        Entrant baseline = new Entrant(FILES + " x psql \\copy", copies);
        List<Entrant> entrants = List.of(baseline, new Entrant("datax run", List.of(datax(home))));
        psql.query("create table target (" + MixedRows.POSTGRESQL_COLUMNS + ")");
        Set<String> checksums = new LinkedHashSet<>();
        for (int round = 1; round <= rounds; round++) {
            for (Entrant entrant : entrants) {
                double seconds = time(entrant);
                entrant.seconds().add(seconds);
                System.err.printf(Locale.ROOT, "round %d: %s took %.2f s%n", round, entrant.name(), seconds);
                checksums.add(psql.query("select count(*), sum(hashtextextended(target::text, 0)) from target"));
                if (checksums.size() > 1 || !checksums.iterator().next().startsWith(rows + "|")) {
                    throw new IllegalStateException(entrant.name() + " loaded other rows: " + checksums);
                }
            }
        }
        System.out.printf(
                Locale.ROOT, "CSV to PostgreSQL, %,d rows, median of %d; all loaded the same values%n%n", rows, rounds);
        System.out.printf("| Entrant | Seconds | Against psql |%n|---|---|---|%n");
        for (Entrant entrant : entrants) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | %.2f |%n",
                    entrant.name(),
                    entrant.median(),
                    entrant.median() / baseline.median());
        }
    }

    private ProcessBuilder datax(Path home) throws IOException {
        Files.writeString(folder.resolve("job.json"), """
                {"job": {"setting": {"speed": {"channel": %d}}, "content": [{
                  "reader": {"name": "txtfilereader", "parameter": {
                    "path": "part-*.csv", "nullFormat": "\\\\N", "column": %s}},
                  "writer": {"name": "postgresqlwriter", "parameter": {
                    "username": "%s", "password": "%s", "column": ["*"],
                    "connection": [{"jdbcUrl": "%s", "table": ["target"]}]}}}]}}
                """.formatted(
                        FILES, MixedRows.TEXT_COLUMNS, server.username(), server.password(), server.jdbcUrl()));
        ProcessBuilder datax = new ProcessBuilder(home.resolve("bin/datax").toString(), "run", "job.json");
        datax.environment().put("DATAX_STATE", folder.resolve("state").toString());
        return datax.directory(folder.toFile());
    }

    /** From the first launch to the last exit, with an empty table and no writes left over from the run before. */
    private double time(Entrant entrant) throws IOException, InterruptedException {
        psql.query("truncate target");
        psql.query("checkpoint");
        long start = System.nanoTime();
        List<Process> processes = new ArrayList<>();
        for (ProcessBuilder command : entrant.processes()) {
            processes.add(command.redirectErrorStream(true).start());
        }
        for (Process process : processes) {
            Psql.outputOf(process);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
