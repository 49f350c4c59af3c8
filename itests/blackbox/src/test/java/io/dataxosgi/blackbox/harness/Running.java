package io.dataxosgi.blackbox.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A process under way. Closing it kills whatever is left of it. */
public final class Running implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Process process;
    private final Path out;
    private final Path err;

    public Running(ProcessBuilder builder, Path scratch) throws IOException {
        out = Files.createTempFile(scratch, "out", ".txt");
        err = Files.createTempFile(scratch, "err", ".txt");
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    public long pid() {
        return process.pid();
    }

    /** Completes when the process has ended. */
    public CompletableFuture<?> ended() {
        return process.onExit();
    }

    public Running type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Types the last of the input. */
    public Running endInput(String keys) throws IOException {
        type(keys).process.getOutputStream().close();
        return this;
    }

    public String text() throws IOException {
        return read(err) + read(out);
    }

    public Running awaitText(String expected) throws IOException {
        await().atMost(PATIENCE).until(() -> !process.isAlive() || text().contains(expected));
        assertThat(text()).contains(expected);
        return this;
    }

    public Running signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid())
                        .start()
                        .waitFor())
                .isZero();
        return this;
    }

    /** Ends the input, and waits for the process to exit. */
    public Result finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("the process has ended, after:%n%s", text())
                .isTrue();
        return new Result(process.exitValue(), read(out), read(err));
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }

    @Override
    public void close() {
        kill();
    }

    public void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
