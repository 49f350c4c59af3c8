package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.opentest4j.TestAbortedException;

/** A server's program is not on this machine. The message names the package to install. */
public final class MissingServerException extends IOException {
    public MissingServerException(String message) {
        super(message);
    }

    /**
     * Gives what skips the calling tests when thrown, and notes the server for the list with which the build ends.
     *
     * @throws MissingServerException this one, if the environment has {@code CI=true}
     */
    public RuntimeException skippingTests() throws IOException {
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw this;
        }
        Path target = Files.createDirectories(Programs.cache().resolveSibling("target"));
        String line = String.valueOf(getMessage()).lines().findFirst().orElse("") + "\n";
        Files.writeString(
                target.resolve("skipped-servers.txt"), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        // Maven does not show why a class was skipped.
        System.err.println("Skipping tests. " + getMessage());
        return new TestAbortedException(toString());
    }
}
