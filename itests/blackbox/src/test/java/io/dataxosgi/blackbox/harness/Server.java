package io.dataxosgi.blackbox.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/** {@code bin/datax server}, on a free port. */
public final class Server implements AutoCloseable {
    public static final String VIEWER = "vera";
    public static final String VIEWER_PASSWORD = "only-looking";

    private static final String QUICK_BOOT = "-XX:TieredStopAtLevel=1";

    private final Installation installation;
    private final int port = DatabaseServer.freePort();
    private final int httpPort = DatabaseServer.freePort();
    private final Running process;
    private Api http;

    /** Returns at once: {@code bin/client} waits for a server that is still starting. */
    public Server(Installation installation, String... jvmOptions) throws IOException {
        this.installation = installation;
        process = installation
                .bin("datax", "server", "--ssh-port", String.valueOf(port), "--http-port=" + httpPort)
                .with("JAVA_OPTS", Host.HEAP + " " + QUICK_BOOT + " " + String.join(" ", jvmOptions))
                .start()
                .awaitText("Starting DataX OSGi");
    }

    public int port() {
        return port;
    }

    public Running process() {
        return process;
    }

    /** Runs shell commands through {@code bin/client -b}. */
    public Result shell(String script) throws IOException, InterruptedException {
        try (Running client = installation.bin("client", "-b").start()) {
            return client.type(script).finish();
        }
    }

    /** Runs shell commands as a user who has only the roles viewer and ssh. */
    public Result asViewer(String script) throws IOException, InterruptedException {
        addViewer();
        try (Running client = installation
                .bin("client", "-b", "-u", VIEWER, "-p", VIEWER_PASSWORD)
                .start()) {
            return client.type(script).finish();
        }
    }

    /** Installs {@code datax-http} at the first call, and gives an administrator's client. */
    public Api http() throws IOException, InterruptedException {
        if (http == null) {
            shell("datax:plugins\nfeature:install datax-http").expect(0);
            http = new Api("http://127.0.0.1:" + httpPort).as("admin", password());
            http.awaitHealth();
        }
        return http;
    }

    public String password() throws IOException {
        return Files.readString(installation.resolve("etc/users.properties"))
                .replaceFirst("(?s).*\nadmin = (\\w+).*", "$1");
    }

    public void addViewer() throws IOException {
        Path users = installation.resolve("etc/users.properties");
        if (!Files.readString(users).contains(VIEWER_PASSWORD)) {
            Files.writeString(users, VIEWER + " = " + VIEWER_PASSWORD + ",viewer,ssh\n", StandardOpenOption.APPEND);
        }
    }

    /** Starts one shell command, to be finished later. */
    public Running start(String command) throws IOException {
        return installation.bin("client", command).start();
    }

    /** Waits until what {@code datax:plugins} prints meets a requirement. */
    public void awaitPlugins(Consumer<String> requirement) {
        await().atMost(Running.PATIENCE)
                .untilAsserted(() -> requirement.accept(shell("datax:plugins").out()));
    }

    public void awaitPlugins(String regex) {
        awaitPlugins(plugins -> assertThat(plugins).containsPattern(regex));
    }

    @Override
    public void close() {
        process.close();
    }
}
