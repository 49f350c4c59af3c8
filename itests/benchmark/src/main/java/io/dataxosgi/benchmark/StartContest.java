package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A small job through each way in, which shows the fixed costs. The server has run some jobs, as one in use has. */
record StartContest(Stage stage) {
    private static final int ROWS = 1000;
    private static final int EARLIER_JOBS = 100;

    void addTo(Map<String, Contest.SetUp> all) {
        all.put("1,000 rows", this::contest);
    }

    private Contest contest(String job) throws IOException {
        Data data = stage.data;
        Jobs jobs = stage.jobs;
        Shell shell = stage.shell;
        String table = data.mixed.target();
        shell.run("head -" + ROWS + " " + data.mixed.file(0) + " > small.csv");
        Path file = shell.folder()
                .resolve(jobs.file("", "", jobs.csv(data.mixed, "small.csv"), jobs.postgresql("writer", table, "")));

        int port = startServer();
        String client = "server/bin/client " + Shell.quote("datax:run " + file);
        shell.run("server/bin/client feature:install datax-http");
        String curl = "curl -sfN -u admin:"
                + shell.run("sed -n 's/^admin *= *\\([^,]*\\),.*/\\1/p' server/etc/users.properties");
        String base = "http://127.0.0.1:" + port;
        String http =
                "run=$(%1$s -o /dev/null -w '%%header{location}' -H 'Content-Type: application/json' --data-binary @%2$s %3$s/api/jobs); %1$s %3$s$run/events"
                        .formatted(curl, Shell.quote(file), base);
        shell.run("curl -sf --retry 60 --retry-delay 1 --retry-all-errors " + base + "/health; for job in $(seq "
                + EARLIER_JOBS + "); do " + http + "; done; " + client);
        return new Contest(
                job,
                data.table(table, entrant -> "(select * from source where id <= " + ROWS + ")"),
                Entrant.tool("psql \\copy", data.psql("\\copy " + table + " from small.csv " + Data.CSV)),
                jobs.command("bin/datax run", "run " + Shell.quote(file)),
                jobs.command("the same with no archive yet", "-J-Xshare:auto run " + Shell.quote(file)),
                new Entrant(Entrant.Role.OURS, "bin/client", client),
                new Entrant(Entrant.Role.OURS, "HTTP, by curl", http));
    }

    /** Returns its port for HTTP. */
    private int startServer() throws IOException {
        Shell shell = stage.shell;
        int port = DatabaseServer.freePort();
        shell.run("cp -R " + Shell.quote(stage.options.path("home").orElseThrow()) + " server");
        ProcessBuilder builder = new ProcessBuilder(
                shell.folder().resolve("server/bin/datax").toString(),
                "server",
                "--ssh-port=" + DatabaseServer.freePort(),
                "--http-port=" + port);
        builder.environment().putAll(shell.environment());
        Process server = builder.redirectErrorStream(true)
                .redirectOutput(shell.folder().resolve("server.out").toFile())
                .start();
        stage.keep(() -> {
            server.destroy();
            server.waitFor();
        });
        return port;
    }
}
