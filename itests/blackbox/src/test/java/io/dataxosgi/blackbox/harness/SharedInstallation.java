package io.dataxosgi.blackbox.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One installation for all test classes, with one server that starts when a test first needs it. */
public final class SharedInstallation implements BeforeAllCallback {
    private Shared shared;

    @Override
    public void beforeAll(ExtensionContext context) {
        shared = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Shared.class, type -> new Shared(), Shared.class);
    }

    public Installation get() {
        return shared.installation;
    }

    public Server server() throws IOException {
        if (shared.server == null) {
            // It lives long, and moves millions of rows, so it gets the optimizing compiler back.
            shared.server = new Server(get(), "-XX:TieredStopAtLevel=4");
        }
        return shared.server;
    }

    private static final class Shared implements AutoCloseable {
        private final Path root;
        private final Installation installation;
        private Server server;

        Shared() {
            try {
                root = Files.createTempDirectory("datax-blackbox");
                // The launcher loads the engine otherwise where the path has a space, as all other installations do.
                installation = new Installation(root, "datax-osgi").sharingClasses();
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException("Cannot unpack the distribution", e);
            }
        }

        @Override
        public void close() throws IOException {
            if (server != null) {
                server.close();
            }
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
