package io.dataxosgi.testkit.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DatabaseServerTest {
    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL, "--work_mem=7MB");

    @Test
    void clientProgramLogsInWithThePasswordAndSeesTheOptions() throws IOException {
        assertThat(psql(POSTGRESQL.get().password(), "show work_mem")).isEqualTo("7MB");
        assertThat(psql("wrong", "show work_mem")).contains("password authentication failed");
    }

    @Test
    void closedServerNoLongerListensAndLeavesNoFiles() throws IOException {
        DatabaseServer server = ServerKind.POSTGRESQL.start();
        Path data;
        try (server) {
            data = Path.of(psql(server, server.password(), "show data_directory"));
            assertThat(data).isDirectory();
        }
        assertThat(data.getParent()).doesNotExist();
        assertThatThrownBy(() -> new Socket(server.host(), server.port()).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void serverThatCannotStartFailsWithItsLog() {
        assertThatThrownBy(() -> ServerKind.POSTGRESQL.start("--no_such_option=1"))
                .hasMessageContaining("unrecognized configuration parameter");
    }

    private static String psql(String password, String sql) throws IOException {
        return psql(POSTGRESQL.get(), password, sql);
    }

    private static String psql(DatabaseServer server, String password, String sql) throws IOException {
        ProcessBuilder psql = new ProcessBuilder(server.program("psql").toString(), "-XAtc", sql);
        psql.environment()
                .putAll(Map.of(
                        "PGHOST", server.host(),
                        "PGPORT", String.valueOf(server.port()),
                        "PGDATABASE", server.database(),
                        "PGUSER", server.username(),
                        "PGPASSWORD", password));
        return new String(
                        psql.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8)
                .strip();
    }
}
