package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Loads the same rows into PostgreSQL with each entrant in turn, checks the table, and prints the medians. */
public final class Benchmark {
    private static final int FILES = 2;
    private static final int TABLES = 200;
    private static final long TABLE_ROWS = 1000;
    private static final String CHECKSUM = "select count(*), sum(hashtextextended(t::text, 0)) from %s t";

    private final Path home;
    private final Path folder;
    private final DatabaseServer server;
    private final Psql psql;
    private final int rounds;

    private Benchmark(Path home, Path folder, DatabaseServer server, int rounds) throws IOException {
        this.home = home;
        this.folder = folder;
        this.server = server;
        this.psql = new Psql(server);
        this.rounds = rounds;
    }

    /** Takes the distribution's folder, an empty folder for the data, the number of rows, and the number of rounds. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try (DatabaseServer server = ServerKind.POSTGRESQL.start()) {
            new Benchmark(Path.of(args[0]), Path.of(args[1]), server, Integer.parseInt(args[3]))
                    .run(Long.parseLong(args[2]));
        }
    }

    private void run(long rows) throws IOException, InterruptedException {
        for (int i = 0; i < FILES; i++) {
            long first = rows * i / FILES;
            MixedRows.writeCsv(folder.resolve("part-" + i + ".csv"), first + 1, rows * (i + 1) / FILES - first, false);
        }
        psql.query("create table source (" + MixedRows.POSTGRESQL_COLUMNS + "); create table target (like source)");
        copies("source").run();
        psql.query("alter table source add primary key (id)");
        psql.query("vacuum analyze source");
        String expected = psql.query(CHECKSUM.formatted("source"));
        if (!expected.startsWith(rows + "|")) {
            throw new IllegalStateException("psql loaded other rows: " + expected);
        }
        String files = """
                {"name": "txtfilereader", "parameter": {"path": "part-*.csv", "nullFormat": "\\\\N", "column": %s}}""".formatted(MixedRows.TEXT_COLUMNS);
        String table = plugin("postgresqlreader", "source", "\"splitPk\": \"id\",");

        System.out.printf(Locale.ROOT, "%,d rows, median of %d; all loaded the same values%n%n", rows, rounds);
        System.out.printf("| Job | Entrant | Seconds | Against the first |%n|---|---|---|---|%n");
        contest(
                "CSV to PostgreSQL",
                expected,
                copies("target"),
                datax("csv", files, "none"),
                datax("csv", files, "resumable"));
        contest(
                "PostgreSQL to PostgreSQL",
                expected,
                datax("table", table, "none"),
                datax("table", table, "resumable"));
        psql.query("alter table target add primary key (id)");
        contest(
                "CSV to a table with a key",
                expected,
                datax("insert", files, "none"),
                datax(
                        "upsert",
                        "datax run, upsert",
                        "none",
                        files,
                        plugin("postgresqlwriter", "target", "\"writeMode\": \"update (id)\",")));
        manyTables(Math.min(rows, TABLES * TABLE_ROWS));
    }

    /** The small targets inherit from one table, so that they are emptied and checked as it is. */
    private void manyTables(long rows) throws IOException, InterruptedException {
        psql.query("delete from source where id > " + rows);
        psql.query("vacuum full analyze source");
        psql.query(
                "drop table target; create table target (like source); create table ods_source () inherits (target)");
        psql.query(IntStream.range(0, TABLES)
                .mapToObj(n ->
                        "create table part_%1$d as select * from source where id %% %2$d = %1$d; create table ods_part_%1$d () inherits (target);"
                                .formatted(n, TABLES))
                .collect(joining()));
        String writer = plugin("postgresqlwriter", "ods_{table}", "");
        String pattern = plugin("postgresqlreader", "", "\"tablePattern\": \"part_*\",");
        contest(
                String.format(Locale.ROOT, "%,d rows, PostgreSQL to PostgreSQL", rows),
                psql.query(CHECKSUM.formatted("source")),
                datax(
                        "one",
                        "datax run, one table",
                        "none",
                        plugin("postgresqlreader", "source", "\"splitPk\": \"id\","),
                        writer),
                datax("many", "datax run, " + TABLES + " tables", "none", pattern, writer));
    }

    /** Each load starts with an empty table, and no writes left over from the one before. */
    private void contest(String job, String expected, Entrant... entrants) throws IOException, InterruptedException {
        for (int round = 1; round <= rounds; round++) {
            for (Entrant entrant : entrants) {
                psql.query("truncate target");
                psql.query("checkpoint");
                System.err.printf(
                        Locale.ROOT, "%s, round %d: %s took %.2f s%n", job, round, entrant.name(), entrant.run());
                String loaded = psql.query(CHECKSUM.formatted("target"));
                if (!loaded.equals(expected)) {
                    throw new IllegalStateException(entrant.name() + " loaded " + loaded + ", not " + expected);
                }
            }
        }
        for (Entrant entrant : entrants) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.2f | %.2f |%n",
                    job,
                    entrant.name(),
                    entrant.median(),
                    entrant.median() / entrants[0].median());
        }
    }

    private Entrant copies(String table) {
        return new Entrant(
                FILES + " x psql \\copy",
                IntStream.range(0, FILES)
                        .mapToObj(i -> psql.command("\\copy " + table + " from part-" + i + ".csv csv null '"
                                        + MixedRows.NULL + "'")
                                .directory(folder.toFile()))
                        .toList());
    }

    private Entrant datax(String name, String reader, String guarantee) throws IOException {
        return datax(name, "datax run, " + guarantee, guarantee, reader, plugin("postgresqlwriter", "target", ""));
    }

    private Entrant datax(String name, String label, String guarantee, String reader, String writer)
            throws IOException {
        Path job = Files.writeString(
                folder.resolve(name + "-" + guarantee + ".json"), """
                {"job": {"setting": {"speed": {"channel": %d}, "guarantee": "%s"}, "content": [{"reader": %s, "writer": %s}]}}
                """.formatted(FILES, guarantee, reader, writer));
        ProcessBuilder datax = new ProcessBuilder(home.resolve("bin/datax").toString(), "run", job.toString());
        datax.environment().put("DATAX_STATE", folder.resolve("state").toString());
        return new Entrant(label, List.of(datax.directory(folder.toFile())));
    }

    private String plugin(String name, String table, String more) {
        return """
                {"name": "%s", "parameter": {"username": "%s", "password": "%s", "column": ["*"], %s
                  "connection": [{"jdbcUrl": ["%s"], "table": ["%s"]}]}}""".formatted(name, server.username(), server.password(), more, server.jdbcUrl(), table);
    }
}
