package io.dataxosgi.plugin.mongodb;

import static java.util.stream.Collectors.joining;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoCredential;
import com.mongodb.MongoCursorNotFoundException;
import com.mongodb.MongoException;
import com.mongodb.MongoNodeIsRecoveringException;
import com.mongodb.MongoNotPrimaryException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.ServerAddress;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.connection.ServerDescription;
import io.dataxosgi.kit.tls.Trust;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/**
 * The connections of one job or task to one collection. Nothing frees a call of the driver that waits for a server, so
 * calls are made on a thread that a cancelled job can leave behind.
 */
final class CollectionClient implements AutoCloseable {
    static final Parameter<List<String>> ADDRESS = Parameter.text("address", "The servers, each as HOST:PORT.")
            .location()
            .list()
            .orElse(List.of());
    static final Parameter<String> URI = Parameter.text(
                    "uri", "A mongodb:// or mongodb+srv:// connection string with any options, in place of address.")
            .secret();
    static final Parameter<String> DATABASE = Parameter.text("dbName", "The database.")
            .alias("database")
            .location()
            .required();
    static final Parameter<String> COLLECTION =
            Parameter.text("collectionName", "The collection.").location().required();
    static final Parameter<String> USER = Parameter.text("userName", "The user to log in as.")
            .alias("username")
            .orElse("");
    static final Parameter<String> PASSWORD = Parameter.text("userPassword", "That user's password.")
            .alias("password")
            .secret();
    static final Parameter<String> AUTH_DB =
            Parameter.text("authDb", "The database that knows the user; by default dbName.");
    static final Parameter<Boolean> TLS = Parameter.flag("tls", "Whether to connect with TLS. caFile implies it.")
            .orElse(false);
    static final List<Parameter<?>> PARAMETERS =
            List.of(ADDRESS, URI, DATABASE, COLLECTION, USER, PASSWORD, AUTH_DB, TLS, Trust.CA_FILE);

    private static final String BAD_URI =
            "is not a connection string, or its host is unknown; write mongodb://USER:PASSWORD@HOST:PORT/?OPTIONS, with % escapes for any of : / ? @ in the login";

    private static final int UNAUTHORIZED = 13;
    private static final int SELECTION_SECONDS = 15;
    private static final int CLOSING_SECONDS = 2;

    private final Config config;
    private final MongoClient client;
    private final ExecutorService caller = Executors.newSingleThreadExecutor(CollectionClient::daemon);
    private final Context.Registration cancellation;
    private final List<Runnable> cleanUps = new ArrayList<>();
    private volatile @Nullable Future<?> running;

    CollectionClient(Config config, Context context) {
        this.config = config;
        client = MongoClients.create(settings(config, context));
        cancellation = context.onCancel(() -> Optional.ofNullable(running).ifPresent(call -> call.cancel(true)));
    }

    /** Connects for one call. The collection's name follows {@code what} in a message. */
    static <T> T once(Config config, Context context, String what, Function<MongoCollection<BsonDocument>, T> work)
            throws InterruptedException {
        try (CollectionClient client = new CollectionClient(config, context)) {
            return client.call(what + " " + client.name(), () -> work.apply(client.collection()));
        }
    }

    static void validate(Config config, Validation validation) {
        if (config.has(URI) != config.get(ADDRESS).isEmpty()) {
            validation.error(
                    config.place(ADDRESS), "give either address or uri" + (config.has(URI) ? ", not both" : ""));
        }
        for (String address : config.get(ADDRESS)) {
            if (!address.strip().matches("(\\[[^]]+]|[^:/@,\\s]+)(:\\d{1,5})?")) {
                validation.error(
                        config.place(ADDRESS), "write each server as HOST:PORT, or give a connection string in uri");
            }
        }
        // To read the other form, the driver asks the name service.
        config.find(URI).filter(uri -> !uri.startsWith("mongodb+srv://")).ifPresent(uri -> {
            try {
                parsed(config);
            } catch (JobException e) {
                validation.error(config.place(URI), BAD_URI);
            }
        });
    }

    private static Optional<ConnectionString> parsed(Config config) {
        try {
            return config.find(URI).map(ConnectionString::new);
        } catch (IllegalArgumentException | MongoException e) {
            // The driver's words may quote a part of the password.
            throw config.error(URI, BAD_URI);
        }
    }

    MongoCollection<BsonDocument> collection() {
        return client.getDatabase(config.get(DATABASE)).getCollection(config.get(COLLECTION), BsonDocument.class);
    }

    /** As {@code shop.orders}. */
    String name() {
        return config.get(DATABASE) + "." + config.get(COLLECTION);
    }

    /** Whether the collection is there. Unlike a ping, this needs a login where the server wants one. */
    boolean exists() throws InterruptedException {
        BsonDocument named = new BsonDocument("name", new BsonString(config.get(COLLECTION)));
        var names = client.getDatabase(config.get(DATABASE)).listCollectionNames();
        return call("cannot find " + name(), names.filter(named).authorizedCollections(true)::first) != null;
    }

    /**
     * Waits for a call of the driver, and words its failure.
     *
     * @param what starts the message
     */
    <T> T call(String what, Callable<T> work) throws InterruptedException {
        Future<T> call = caller.submit(work);
        running = call;
        try {
            return call.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof MongoException failure) {
                throw failure(what, failure);
            }
            throw new JobException(config.place() + ": " + what + ": " + e.getCause(), e);
        }
    }

    /** Adds what must be told to the server before the connections close. */
    void beforeClosing(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    @Override
    public void close() {
        cancellation.close();
        caller.shutdownNow();
        Thread closing = daemon(() -> {
            try (client) {
                cleanUps.forEach(Runnable::run);
            }
        });
        closing.start();
        try {
            closing.join(TimeUnit.SECONDS.toMillis(CLOSING_SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private JobException failure(String what, MongoException cause) {
        if (cause instanceof MongoSecurityException) {
            return config.error(
                    config.has(URI) && !config.has(PASSWORD) ? URI : PASSWORD,
                    "MongoDB refused the login; check the user, the password and authDb");
        }
        if (cause instanceof MongoTimeoutException) {
            String servers = client.getClusterDescription().getServerDescriptions().stream()
                    .map(CollectionClient::describe)
                    .collect(joining(", "));
            return new TransientException(
                    config.place(config.has(URI) ? URI : ADDRESS) + ": cannot connect to " + servers
                            + "; check the address and TLS, and that the server is up",
                    null);
        }
        String start = config.place(COLLECTION) + ": " + what + ": ";
        if (cause instanceof MongoSocketException
                || cause instanceof MongoNotPrimaryException
                || cause instanceof MongoNodeIsRecoveringException
                || cause instanceof MongoCursorNotFoundException) {
            return new TransientException(
                    start + words(cause) + "; check that the server is up and can be reached", cause);
        }
        String advice = cause.getCode() == UNAUTHORIZED
                ? "log in as a user who has that right"
                : "remove the cause and run the job again";
        return new JobException(start + words(cause) + "; " + advice, cause);
    }

    private static String words(MongoException cause) {
        return cause instanceof MongoCommandException command
                ? command.getErrorMessage()
                : String.valueOf(cause.getMessage());
    }

    private static String describe(ServerDescription server) {
        Throwable cause = server.getException();
        while (cause != null && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return server.getAddress() + " ("
                + (cause != null ? cause.getMessage() : server.isOk() ? "it is " + server.getType() : "no answer")
                + ")";
    }

    private static MongoClientSettings settings(Config config, Context context) {
        MongoClientSettings.Builder settings = MongoClientSettings.builder()
                .applicationName("DataX")
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(SELECTION_SECONDS, TimeUnit.SECONDS));
        parsed(config)
                .ifPresentOrElse(
                        settings::applyConnectionString,
                        () -> settings.applyToClusterSettings(cluster -> cluster.hosts(config.get(ADDRESS).stream()
                                .map(ServerAddress::new)
                                .toList())));
        String password = config.find(PASSWORD).orElse("");
        if (!config.get(USER).isEmpty() && !password.isEmpty()) {
            settings.credential(MongoCredential.createCredential(
                    config.get(USER), config.find(AUTH_DB).orElse(config.get(DATABASE)), password.toCharArray()));
        }
        if (config.get(TLS)) {
            settings.applyToSslSettings(tls -> tls.enabled(true));
        }
        Trust.of(config, context)
                .ifPresent(trust ->
                        settings.applyToSslSettings(tls -> tls.enabled(true).context(trust)));
        // With w=0 the server would not tell which documents it has refused.
        if (!settings.build().getWriteConcern().isAcknowledged()) {
            settings.writeConcern(WriteConcern.W1);
        }
        return settings.build();
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "mongodb");
        thread.setDaemon(true);
        return thread;
    }
}
