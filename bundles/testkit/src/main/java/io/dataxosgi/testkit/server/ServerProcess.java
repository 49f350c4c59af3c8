package io.dataxosgi.testkit.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/**
 * A running server, under a shell that stops it and deletes its folder when the shell's input ends. That also happens
 * when this JVM is killed, which a shutdown hook would miss.
 */
final class ServerProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final String GUARD = """
            trap '' INT HUP TERM
            folder=$1 signal=$2
            shift 2
            "$@" </dev/null &
            server=$!
            exec >/dev/null 2>&1
            read -r line
            kill -s "$signal" "$server"
            wait "$server"
            [ "$line" = keep ] || rm -rf "$folder"
            """;

    private final Process guard;

    /** Returns once the server is ready. */
    ServerProcess(String stopSignal, String readyLine, Path folder, List<String> command) throws IOException {
        List<String> guarded = new ArrayList<>(List.of("sh", "-c", GUARD, "sh", folder.toString(), stopSignal));
        guarded.addAll(command);
        guard = new ProcessBuilder(guarded)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        CompletableFuture<Void> ready = new CompletableFuture<>();
        Programs.inBackground("log of " + folder.getFileName(), () -> readLog(readyLine, ready));
        try {
            ready.orTimeout(START_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            close();
            throw new IOException(String.join(" ", command) + " did not start: " + e.getCause(), e);
        }
    }

    /** Reads to the end, since a full pipe would block the server. */
    private void readLog(String readyLine, CompletableFuture<Void> ready) {
        StringBuilder log = new StringBuilder();
        try (BufferedReader lines = guard.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.contains(readyLine)) {
                    ready.complete(null);
                } else if (!ready.isDone()) {
                    log.append('\n').append(line);
                }
            }
            ready.completeExceptionally(new IOException("it ended with this log:" + log));
        } catch (IOException e) {
            ready.completeExceptionally(e);
        }
    }

    /** Ends the server as a crash would, and leaves its folder. */
    void crash() throws IOException {
        guard.getOutputStream().write("keep\n".getBytes(UTF_8));
        close();
    }

    @Override
    public void close() throws IOException {
        guard.getOutputStream().close();
        guard.onExit().join();
    }
}
