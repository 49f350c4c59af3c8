package io.dataxosgi.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** PostgreSQL's own client. */
final class Psql {
    private final DatabaseServer server;
    private final Path program;

    Psql(DatabaseServer server) throws IOException {
        this.server = server;
        this.program = server.program("psql");
    }

    ProcessBuilder command(String sql) {
        ProcessBuilder psql = new ProcessBuilder(program.toString(), "--no-psqlrc", "-At", "-c", sql);
        psql.environment()
                .putAll(Map.of(
                        "PGHOST", server.host(),
                        "PGPORT", Integer.toString(server.port()),
                        "PGUSER", server.username(),
                        "PGPASSWORD", server.password(),
                        "PGDATABASE", server.database(),
                        "PGCLIENTENCODING", "UTF8"));
        return psql.redirectErrorStream(true);
    }

    String query(String sql) throws IOException, InterruptedException {
        return outputOf(command(sql).start());
    }

    /** Waits for a process, which must succeed. */
    static String outputOf(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException("exit status " + process.exitValue() + ": " + output);
        }
        return output;
    }
}
