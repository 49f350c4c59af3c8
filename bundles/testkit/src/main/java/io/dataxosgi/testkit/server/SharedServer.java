package io.dataxosgi.testkit.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;

/**
 * Gives a test class a server that it shares with the other classes of its JVM that ask for the same kind and options.
 * If the program is missing the class is skipped, or fails when the environment has {@code CI=true}.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);
 * }</pre>
 */
public final class SharedServer implements BeforeAllCallback {
    private final ServerKind kind;
    private final List<String> options;
    private @Nullable DatabaseServer server;

    /** Takes options as {@link ServerKind#start} does. */
    public SharedServer(ServerKind kind, String... options) {
        this.kind = kind;
        this.options = Stream.concat(kind.recipe.facts().testOptions().stream(), Stream.of(options))
                .toList();
    }

    /** The server, from {@code @BeforeAll} on. The extension closes it. */
    public DatabaseServer get() {
        return requireNonNull(server, "register the SharedServer in a static @RegisterExtension field");
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        Store store = context.getRoot().getStore(Namespace.create(SharedServer.class, kind));
        server = store.get(options, DatabaseServer.class);
        if (server == null) {
            server = startOrSkip(kind, options);
            store.put(options, server);
        }
    }

    /** Starts a server of the caller's own, with its stock settings but for the options. */
    public static DatabaseServer startOrSkip(ServerKind kind, List<String> options) throws IOException {
        try {
            return DatabaseServer.start(kind.recipe, options);
        } catch (MissingServerException e) {
            throw e.skippingTests();
        }
    }
}
