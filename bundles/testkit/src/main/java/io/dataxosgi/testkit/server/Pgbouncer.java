package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** PgBouncer in transaction mode, before a PostgreSQL server. It passes its connections round in turn. */
public final class Pgbouncer implements AutoCloseable {
    private final int port;
    private final String host;
    private final ServerProcess process;

    private Pgbouncer(DatabaseServer server, int poolSize) throws IOException {
        Programs programs = Programs.installed("pgbouncer", "PgBouncer is missing: install the package pgbouncer");
        Path folder = Files.createTempDirectory("datax-pgbouncer-");
        port = DatabaseServer.freePort();
        host = server.host();
        Files.writeString(folder.resolve("users"), '"' + server.username() + "\" \"" + server.password() + "\"\n");
        Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=%1$s port=%2$s
                [pgbouncer]
                listen_addr = %1$s
                listen_port = %3$s
                unix_socket_dir =
                auth_type = md5
                auth_file = users
                pool_mode = transaction
                server_round_robin = 1
                default_pool_size = %4$s
                """.formatted(host, server.port(), port, poolSize));
        List<String> command = Programs.withoutRoot(programs.command("pgbouncer", "pgbouncer.ini"), folder);
        process = new ServerProcess("KILL", "process up", folder, command);
    }

    /** Skips the test if the program is missing, as {@link SharedServer} does. */
    public static Pgbouncer startOrSkip(DatabaseServer server, int poolSize) throws IOException {
        try {
            return new Pgbouncer(server, poolSize);
        } catch (MissingServerException e) {
            throw e.skippingTests();
        }
    }

    public String jdbcUrl(String database) {
        return "jdbc:postgresql://" + host + ":" + port + "/" + database;
    }

    @Override
    public void close() throws IOException {
        process.close();
    }
}
