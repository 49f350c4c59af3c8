package io.dataxosgi.store.ftp;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FtpTest extends ServerSuite {
    @Override
    String protocol() {
        return "ftp";
    }

    @AfterEach
    void stopMeddling() {
        servers.beforeFtpCommand(request -> {});
    }

    /** The server then reports success for a transfer that lacks its end. */
    private void shortenBefore(String command, int time, String folder) {
        AtomicInteger left = new AtomicInteger(time);
        servers.beforeFtpCommand(request -> {
            if (request.getCommand().equals(command)
                    && request.getArgument().startsWith("/" + folder + "/")
                    && left.decrementAndGet() == 0) {
                try {
                    Files.writeString(root.resolve(request.getArgument().substring(1)), "1\n");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }

    @Test
    void downloadThatEndsEarlyFailsTheJob() throws IOException {
        save("cut/in.csv", "1\n2\n3\n");
        shortenBefore("RETR", 2, "cut");

        TestRun run =
                engine.run(TestJob.from("ftpreader", "{" + from("cut") + "}").setting("'retries': 0"));

        assertThat(run.error()).contains("in.csv: the transfer was cut", "4 bytes are missing");
    }

    @Test
    void uploadThatArrivesShortIsRepeatedAndNeverPublished() throws IOException {
        shortenBefore("SIZE", 1, "short");

        TestRun run =
                engine.write("ftpwriter", "{" + to("short") + ", 'writeMode': 'append'}", List.of(row(1L), row(2L)));

        assertThat(run.assertSucceeded().logText()).contains("the server has 2 of 4 bytes");
        assertThat(names("short")).hasSize(1);
        assertThat(read("short").rows()).containsExactly(row("1"), row("2"));
    }

    @Test
    void activeModeReadsToo() throws IOException {
        save("active.csv", "1\n");
        assertThat(engine.read("ftpreader", "{" + from("active.csv") + ", 'connectPattern': 'PORT'}")
                        .assertSucceeded()
                        .rows())
                .hasSize(1);
    }

    @Test
    void nameCannotCarryACommand() {
        String parameter = "{" + from("plain") + ", 'fileName': 'a\\r\\nMKD made', 'writeMode': 'append'}";
        assertThat(engine.write("ftpwriter", parameter, List.of(row(1L))).error())
                .contains("line break");
    }

    /** To CWD and SIZE, a file answers as some servers do for a folder that the user may not enter. */
    @Test
    void subfolderThatCannotBeEnteredFailsTheJob() throws IOException {
        save("locked/a.csv", "1\n");
        Path sub = Files.createDirectories(root.resolve("locked/sub"));
        servers.beforeFtpCommand(request -> {
            if ("/locked/sub".equals(request.getArgument())) {
                try {
                    Files.delete(sub);
                    Files.writeString(sub, "2\n");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });

        assertThat(read("locked").error()).contains("/locked/sub: the server says 550");
    }
}
