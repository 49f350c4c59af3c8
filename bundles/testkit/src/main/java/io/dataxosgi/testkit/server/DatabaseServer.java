package io.dataxosgi.testkit.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A running server with one empty database. Closing it, or the end of the JVM, stops and deletes it. */
public final class DatabaseServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String USERNAME = "datax";

    private final Recipe.Facts facts;
    private final Recipe.Launch launch;
    private final String password = "pw" + UUID.randomUUID().toString().replace("-", "");
    private final int port;
    private final Path folder;

    private ServerProcess process;

    private DatabaseServer(Recipe recipe, Path folder, List<String> options) throws IOException {
        this.facts = recipe.facts();
        this.folder = folder;
        // The port is held during the set-up, which takes seconds.
        try (ServerSocket held = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = held.getLocalPort();
            launch = recipe.setUp(new Recipe.Site(folder, port, USERNAME, password));
        }
        launch.command().addAll(options);
        process = startProcess();
    }

    private ServerProcess startProcess() throws IOException {
        return new ServerProcess(facts.stopSignal(), facts.readyLine(), folder, launch.command());
    }

    static DatabaseServer start(Recipe recipe, List<String> options) throws IOException {
        Path folder = Files.createTempDirectory("datax-" + recipe.facts().jdbcScheme() + "-");
        try {
            return new DatabaseServer(recipe, folder, options);
        } catch (IOException | RuntimeException e) {
            Programs.run(requireNonNull(folder.getParent()), List.of("rm", "-rf", folder.toString()));
            throw e;
        }
    }

    /** A loopback port on which nothing listens just now. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public String host() {
        return HOST;
    }

    public int port() {
        return port;
    }

    /** An account that may do anything, such as create databases and users. */
    public String username() {
        return USERNAME;
    }

    public String password() {
        return password;
    }

    /** The database that exists from the start. */
    public String database() {
        return facts.database();
    }

    /** The URL of {@link #database}, with no options. */
    public String jdbcUrl() {
        return jdbcUrl(database());
    }

    public String jdbcUrl(String database) {
        return "jdbc:" + facts.jdbcScheme() + "://" + HOST + ":" + port + "/" + database;
    }

    /** Finds a program that goes with the server, such as {@code psql} or {@code mariadb}. */
    public Path program(String name) throws MissingServerException {
        return launch.programs().get(name);
    }

    /** Ends the server without warning, and returns once it has recovered. */
    public void crashAndRestart() throws IOException {
        process.crash();
        process = startProcess();
    }

    @Override
    public void close() throws IOException {
        process.close();
    }
}
