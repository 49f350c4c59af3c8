package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Starts the servers, holds the contests, and prints the medians as a table. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        Options options = Options.of(args);
        List<Contest> held = new ArrayList<>();
        try (DatabaseServer postgresql = ServerKind.POSTGRESQL.start();
                Stage stage = new Stage(options, postgresql)) {
            Map<String, Contest.SetUp> contests = new LinkedHashMap<>();
            new CoreContests(stage).addTo(contests);
            new VariantContests(stage).addTo(contests);
            new DatabaseContests(stage).addTo(contests);
            new FileContests(stage).addTo(contests);
            new LakeContests(stage).addTo(contests);
            new MigrationContests(stage).addTo(contests);
            new MirrorContests(stage).addTo(contests);
            new GrowthContests(stage).addTo(contests);
            new StartContest(stage).addTo(contests);

            print("%,d rows, two channels%n", options.rows());
            System.out.println(
                    "| Job | Entrant | Rounds | Seconds | Range | CPU seconds | Peak MB | Against the first | Against ours |");
            System.out.println("|---|---|---|---|---|---|---|---|---|");
            for (Map.Entry<String, Contest.SetUp> job : contests.entrySet()) {
                if (options.wants(job.getKey())) {
                    Contest contest = stage.jobs.withEarlier(job.getValue().contest(job.getKey()));
                    contest.run(stage.shell, options.rounds());
                    print(contest);
                    held.add(contest);
                }
            }
        }

        if (options.path("chart").isPresent()) {
            Files.writeString(options.path("chart").orElseThrow(), Chart.of(held));
        }
    }

    private static void print(Contest contest) {
        Entrant first = contest.entrants().get(0);
        for (Entrant entrant : contest.entrants()) {
            DoubleSummaryStatistics seconds = entrant.samples().stream()
                    .mapToDouble(Entrant.Sample::seconds)
                    .summaryStatistics();
            print(
                    "| %s | %s | %d | %.3f | %.2f–%.2f | %.1f | %.0f | %.2f | %s |",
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
