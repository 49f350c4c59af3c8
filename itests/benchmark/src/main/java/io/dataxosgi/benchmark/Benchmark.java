package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Starts the servers, holds the contests, and prints the medians as a table. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] args) throws IOException {
        Options options = Options.of(args);
        List<Contest> held = new ArrayList<>();
        try (DatabaseServer postgresql = ServerKind.POSTGRESQL.start();
                DatabaseServer mariadb = ServerKind.MARIADB.start()) {
            Shell shell = shell(options.path("data").orElseThrow(), postgresql, mariadb);
            Data data = new Data(shell, options.rows(), postgresql, mariadb);
            Jobs jobs = new Jobs(options, shell, postgresql, mariadb);
            // The first start of an installation prepares its shared classes.
            Stream.of("home", "earlier")
                    .flatMap(name -> options.path(name).stream())
                    .forEach(home -> shell.run(Shell.quote(home.resolve("bin/datax")) + " --help"));

            print("%,d rows, two channels%n", options.rows());
            System.out.println(
                    "| Job | Entrant | Rounds | Seconds | Range | CPU seconds | Peak MB | Against the first | Against ours |");
            System.out.println("|---|---|---|---|---|---|---|---|---|");
            new Contests(shell, data, jobs).contests(options.rows()).forEach((job, setUp) -> {
                if (options.wants(job)) {
                    Contest contest = jobs.withEarlier(setUp.apply(job));
                    contest.run(shell, options.rounds());
                    print(contest);
                    held.add(contest);
                }
            });
        }
        if (options.path("chart").isPresent()) {
            Files.writeString(options.path("chart").orElseThrow(), Chart.of(held));
        }
    }

    private static Shell shell(Path folder, DatabaseServer postgresql, DatabaseServer mariadb) {
        return new Shell(
                folder,
                Map.of(
                        "PGHOST", postgresql.host(),
                        "PGPORT", Integer.toString(postgresql.port()),
                        "PGUSER", postgresql.username(),
                        "PGPASSWORD", postgresql.password(),
                        "PGDATABASE", postgresql.database(),
                        "PGCLIENTENCODING", "UTF8",
                        "MYSQL_PWD", mariadb.password(),
                        "DATAX_STATE", folder.resolve("state").toString(),
                        "XDG_CACHE_HOME", folder.resolve("cache").toString()));
    }

    private static void print(Contest contest) {
        Entrant first = contest.entrants().get(0);
        for (Entrant entrant : contest.entrants()) {
            DoubleSummaryStatistics seconds = entrant.samples().stream()
                    .mapToDouble(Entrant.Sample::seconds)
                    .summaryStatistics();
            print(
                    "| %s | %s | %d | %.2f | %.1f–%.1f | %.1f | %.0f | %.2f | %s |",
                    entrant.equals(first) ? contest.job() : "",
                    entrant.name(),
                    seconds.getCount(),
                    entrant.seconds(),
                    seconds.getMin(),
                    seconds.getMax(),
                    entrant.median(Entrant.Sample::cpuSeconds),
                    entrant.median(Entrant.Sample::megabytes),
                    entrant.seconds() / first.seconds(),
                    contest.lag(entrant).stream()
                            .mapToObj(lag -> String.format(Locale.ROOT, "%.2f", lag))
                            .findFirst()
                            .orElse(""));
        }
    }

    /** Prints a line of results, the same in every locale. */
    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
