package io.dataxosgi.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.engine.store.PrivateFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The file that takes one run's log. It shows dirty rows, so its folder is private. */
final class LogFile implements AutoCloseable {
    private final Path path;
    private final PrintWriter out;

    LogFile(Path path) throws IOException {
        this.path = path;
        this.out = new PrintWriter(PrivateFiles.create(path), true, UTF_8);
    }

    Path path() {
        return path;
    }

    void write(Level level, String text) {
        out.println(Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + level + " ["
                + Thread.currentThread().getName() + "] " + text);
    }

    @Override
    public void close() {
        out.close();
    }
}
