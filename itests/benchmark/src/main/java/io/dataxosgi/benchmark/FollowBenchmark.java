package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Measures a mirror that follows: how late changes arrive, also in an upgrade, and its memory. */
record FollowBenchmark(Shell shell, Postgres from, Postgres to, int rate) {
    private static final String DATABASE = "postgres";
    private static final int WARM_UP_SECONDS = 15;
    private static final int ROUND_SECONDS = 30;
    private static final int UPGRADES = 3;
    private static final int MEMORY_SAMPLES = 6;

    /** Takes the distribution's folder, an empty folder, the minutes for which memory is watched, and transactions a second. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]).toAbsolutePath();
        Shell shell = new Shell(
                folder,
                Map.of(
                        "DATAX_STATE",
                        folder.resolve("state").toString(),
                        "XDG_CACHE_HOME",
                        folder.resolve("cache").toString()));
        shell.run("cp -r " + Shell.quote(Path.of(args[0]).toAbsolutePath()) + " home; home/bin/datax prepare");
        try (DatabaseServer source = ServerKind.POSTGRESQL.start("--wal_level=logical");
                DatabaseServer target = ServerKind.POSTGRESQL.start("--track_commit_timestamp=on")) {
            FollowBenchmark benchmark = new FollowBenchmark(
                    shell, new Postgres(source, shell), new Postgres(target, shell), Integer.parseInt(args[3]));
            benchmark.follow(Integer.parseInt(args[2]));
            benchmark.largeTransactions();
        }
    }

    private String mirror(String tables) {
        return "mirror " + tables + " " + from.address(DATABASE) + " " + to.address(DATABASE);
    }

    private void follow(int minutes) throws IOException {
        from.query(
                DATABASE,
                "create table account (id int primary key, balance bigint)",
                "insert into account select generate_series(1, 100000), 0",
                "create table entry (id bigserial primary key, account int, made timestamptz default clock_timestamp())");
        shell.save("transfer.sql", """
                \\set id random(1, 100000)
                with paid as (update account set balance = balance + 1 where id = :id returning id) insert into entry (account) select id from paid;
                """);
        String pid = shell.run("home/bin/datax server --ssh-port %d --http-port %d >server.txt 2>&1 & echo $!"
                .formatted(DatabaseServer.freePort(), DatabaseServer.freePort()));
        try {
            shell.run("until grep -q Starting server.txt; do sleep 0.1; done; home/bin/client \"datax:" + mirror("")
                    + " --follow --detach\"");
            to.query(DATABASE, Postgres.awaiting("select from pg_constraint where conname = 'entry_pkey'"));
            work("Warming up", WARM_UP_SECONDS);
            work("Steady", 2 * ROUND_SECONDS);
            CompletableFuture<Void> working =
                    CompletableFuture.runAsync(() -> work(UPGRADES + " upgrades", ROUND_SECONDS));
            for (int upgrade = 1; upgrade <= UPGRADES; upgrade++) {
                shell.run("sleep " + ROUND_SECONDS / (UPGRADES + 2));
                Path jar = shell.folder().resolve("home/deploy/datax-plugin-postgresql.jar");
                Files.move(
                        Jars.withVersion(jar, shell.folder().resolve("next.jar"), "2.0." + upgrade),
                        jar,
                        StandardCopyOption.REPLACE_EXISTING);
            }
            working.join();
            shell.run("test $(cat state/logs/*/*.log | grep -c 'going on with') = " + UPGRADES);
            for (int sample = 1; minutes > 0 && sample <= MEMORY_SAMPLES; sample++) {
                work("Until minute " + sample * minutes / MEMORY_SAMPLES, minutes * 60 / MEMORY_SAMPLES);
                Benchmark.print("  The server has %d MB", Long.parseLong(shell.run("ps -o rss= -p " + pid)) / 1024);
            }
        } finally {
            ProcessHandle.of(Long.parseLong(pid))
                    .filter(ProcessHandle::destroyForcibly)
                    .ifPresent(server -> server.onExit().join());
        }
        shell.run("home/bin/datax " + mirror("--drop"));
    }

    /** A delay runs from the insert in the source to the commit in the target. */
    private void work(String name, int seconds) {
        String last = "select coalesce(max(id), 0) from entry";
        String before = from.query(DATABASE, last);
        String reached = shell.run("%s -n -M prepared -c 8 -R %d -T %d -f transfer.sql %s | grep -o '^tps = [0-9]*'"
                .formatted(Shell.quote(from.psql().resolveSibling("pgbench")), rate, seconds, from.address(DATABASE)));
        String delays = to.query(
                DATABASE,
                Postgres.awaiting("select from entry where id = " + from.query(DATABASE, last)),
                "select percentile_cont(array[0.5, 0.99, 1]) within group (order by extract(epoch from pg_xact_commit_timestamp(xmin) - made))::numeric(9, 3)[] from entry where id > "
                        + before);
        Benchmark.print("%s: %s; the median, 99th percentile and longest delay are %s s", name, reached, delays);
    }

    private void largeTransactions() {
        from.query(DATABASE, "create table large (id bigint primary key, note text)");
        Entrant mirror = new Entrant(Entrant.Role.OURS, Jobs.OURS, "home/bin/datax " + mirror("--include large"));
        shell.run(mirror.script());
        for (int rows : List.of(1_000_000, 10_000_000)) {
            from.query(
                    DATABASE,
                    "truncate large; insert into large select n, md5(n::text) from generate_series(1, " + rows + ") n");
            Entrant.Sample sample = mirror.run(shell);
            mirror.expect(to.query(DATABASE, "select count(*) from large"), Integer.toString(rows));
            Benchmark.print("A transaction of %,d rows: %.1f s, %.0f MB", rows, sample.seconds(), sample.megabytes());
        }
    }
}
