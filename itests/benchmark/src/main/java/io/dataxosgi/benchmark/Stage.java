package io.dataxosgi.benchmark;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the contests share. A server is started when the first of them needs it. */
final class Stage implements AutoCloseable {
    final Options options;
    final Shell shell;
    final Data data;
    final Jobs jobs;
    final DatabaseServer postgresql;

    private final Map<ServerKind, MysqlData> mysql = new EnumMap<>(ServerKind.class);
    private final List<AutoCloseable> started = new ArrayList<>();

    Stage(Options options, DatabaseServer postgresql) throws IOException {
        this.options = options;
        this.postgresql = postgresql;
        Path folder = options.path("data").orElseThrow();
        shell = new Shell(
                folder,
                Map.of(
                        "PGHOST", postgresql.host(),
                        "PGPORT", Integer.toString(postgresql.port()),
                        "PGUSER", postgresql.username(),
                        "PGPASSWORD", postgresql.password(),
                        "PGDATABASE", postgresql.database(),
                        "PGCLIENTENCODING", "UTF8",
                        "DATAX_STATE", folder.resolve("state").toString(),
                        "XDG_CACHE_HOME", folder.resolve("cache").toString()));
        jobs = new Jobs(options, shell, postgresql);
        shell.run(jobs.datax() + " prepare");
        // The release cd2139a makes its archive of classes in its first start.
        options.path("earlier").ifPresent(home -> shell.run(Shell.quote(home.resolve("bin/datax")) + " --help"));
        data = new Data(shell, options.rows(), postgresql);
    }

    MysqlData mariadb() throws IOException {
        return mysql(ServerKind.MARIADB);
    }

    MysqlData mysql(ServerKind kind) throws IOException {
        if (!mysql.containsKey(kind)) {
            DatabaseServer server = kind.start();
            keep(server);
            mysql.put(kind, new MysqlData(shell, data, server));
        }
        return requireNonNull(mysql.get(kind));
    }

    /** Closes something at the end. */
    void keep(AutoCloseable running) {
        started.add(running);
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable running : started) {
            running.close();
        }
    }
}
