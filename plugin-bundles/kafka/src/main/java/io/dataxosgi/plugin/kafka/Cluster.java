package io.dataxosgi.plugin.kafka;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.security.Provider;
import java.security.Security;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes the clients of one job or task, and words their failures. */
record Cluster(Config config, Context context) {
    static final Parameter<String> SERVERS = Parameter.text(
                    "bootstrapServers", "Some brokers, as host:9092 with commas between them.")
            .location()
            .required();
    private static final Parameter<String> USERNAME = Parameter.text("username", "The user to log in as, by SASL.");
    private static final Parameter<String> PASSWORD =
            Parameter.text("password", "That user's password.").secret();
    private static final Parameter<String> MECHANISM = Parameter.choice(
                    "saslMechanism", "How to log in.", "SCRAM-SHA-512", "SCRAM-SHA-256", "PLAIN")
            .orElse("SCRAM-SHA-512")
            .changeable();
    private static final Parameter<Boolean> TLS = Parameter.flag(
                    "tls", "Whether to connect by TLS. By default, if the job has a password or a file for it.")
            .changeable();
    private static final Parameter<String> CA_FILE = Parameter.text(
                    "caFile", "A PEM file with the certificates to trust, in place of Java's.")
            .changeable();
    private static final Parameter<String> KEY_FILE = Parameter.text(
                    "keyFile", "A PEM file with this client's key and certificate.")
            .changeable();
    private static final Parameter<Object> PROPERTIES = Parameter.json(
                    "properties", "An object of the client's other settings, such as compression.type.")
            .changeable();
    static final List<Parameter<?>> PARAMETERS =
            List.of(SERVERS, USERNAME, PASSWORD, MECHANISM, TLS, CA_FILE, KEY_FILE, PROPERTIES);

    static final Duration PATIENCE = Duration.ofSeconds(30);
    /** They would let a message be lost or doubled, put a secret into the job, or have the client load classes or files that the job names. */
    private static final Pattern FIXED = Pattern.compile(
            "acks|enable\\.(idempotence|auto\\.commit)|isolation\\.level|auto\\.offset\\.reset|transactional\\.id|group\\..*"
                    + "|retries|bootstrap\\..*|security\\..*|sasl\\..*|config\\.providers.*|.*(password|\\.key|serializer|class|classes|reporters)");

    static void validate(Config config, Validation validation) {
        if (!config.get(SERVERS).matches("\\s*[^\\s,/]+:\\d{1,5}\\s*(,\\s*[^\\s,/]+:\\d{1,5}\\s*)*")) {
            validation.error(config.place(SERVERS), "write it as host:9092, with commas between several");
        }
        if (config.has(USERNAME) != config.has(PASSWORD)) {
            validation.error(config.place(USERNAME), "give username and password together");
        }
        if (config.find(PROPERTIES).orElse(Map.of()) instanceof Map<?, ?> given) {
            given.keySet().stream()
                    .filter(key -> FIXED.matcher(key.toString()).matches())
                    .forEach(key -> validation.error(
                            config.place(PROPERTIES), key + " is the connector's own to set; leave it out"));
        } else {
            validation.error(config.place(PROPERTIES), "must be an object, such as {\"compression.type\": \"zstd\"}");
        }
    }

    private Map<String, Object> settings(Map<String, Object> defaults) {
        boolean tls =
                config.find(TLS).orElse(Stream.of(PASSWORD, CA_FILE, KEY_FILE).anyMatch(config::has));
        Map<String, Object> all = new HashMap<>(Map.of(
                "bootstrap.servers",
                config.get(SERVERS),
                "client.id",
                "datax-" + UUID.randomUUID(),
                "metric.reporters",
                "",
                "enable.metrics.push",
                "false",
                // A transaction often has to wait a moment for the one before it. The pause grows with each failure.
                "retry.backoff.ms",
                "10",
                "default.api.timeout.ms",
                String.valueOf(PATIENCE.toMillis()),
                "security.protocol",
                (config.has(USERNAME) ? "SASL_" : "") + (tls ? "SSL" : "PLAINTEXT")));
        all.putAll(defaults);
        ((Map<?, ?>) config.find(PROPERTIES).orElse(Map.of()))
                .forEach((key, value) -> all.put(key.toString(), String.valueOf(value)));
        config.find(CA_FILE)
                .ifPresent(file -> all.putAll(Map.of(
                        "ssl.truststore.type",
                        "PEM",
                        "ssl.truststore.location",
                        context.resolve(file).toString())));
        config.find(KEY_FILE)
                .ifPresent(file -> all.putAll(Map.of(
                        "ssl.keystore.type",
                        "PEM",
                        "ssl.keystore.location",
                        context.resolve(file).toString())));
        if (config.has(USERNAME)) {
            boolean plain = config.get(MECHANISM).equals("PLAIN");
            if (!plain) {
                // Another version of this bundle may have taken its own away.
                ScramSaslClientProvider.initialize();
            }
            all.put("sasl.mechanism", config.get(MECHANISM));
            all.put(
                    "sasl.jaas.config",
                    (plain ? PlainLoginModule.class : ScramLoginModule.class).getName() + " required username="
                            + quoted(config.get(USERNAME)) + " password=" + quoted(config.get(PASSWORD)) + ";");
        }
        return all;
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    /** The client gives Java its ways to log in, which would keep this bundle's classes for good. */
    static void release() {
        for (Provider provider : Security.getProviders()) {
            if (Objects.equals(provider.getClass().getClassLoader(), Cluster.class.getClassLoader())) {
                Security.removeProvider(provider.getName());
            }
        }
    }

    /** It is in no group, and reads only what is committed unless told otherwise. */
    KafkaConsumer<byte[], byte[]> consumer() {
        return new KafkaConsumer<>(
                settings(Map.of(
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "none",
                        "allow.auto.create.topics",
                        "false",
                        "metadata.max.age.ms",
                        "10000",
                        "fetch.max.wait.ms",
                        "100",
                        "fetch.max.bytes",
                        String.valueOf(8 << 20))),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    /** Takes the id of its transactions; empty for none. */
    KafkaProducer<byte[], byte[]> producer(String transactions) {
        Map<String, Object> own = new HashMap<>(Map.of(
                "batch.size",
                String.valueOf(256 << 10),
                "buffer.memory",
                String.valueOf(16 << 20),
                "max.request.size",
                String.valueOf(15 << 20)));
        if (!transactions.isEmpty()) {
            own.putAll(Map.of(
                    "transactional.id",
                    transactions,
                    "transaction.timeout.ms",
                    String.valueOf(Duration.ofMinutes(15).toMillis())));
        }
        return new KafkaProducer<>(settings(own), new ByteArraySerializer(), new ByteArraySerializer());
    }

    interface Question<T> {
        T ask(Admin admin) throws InterruptedException, ExecutionException;
    }

    <T> T ask(String what, Question<T> question) {
        return call(what, () -> {
            Admin admin = Admin.create(settings(Map.of()));
            try {
                return question.ask(admin);
            } finally {
                admin.close(Duration.ZERO);
            }
        });
    }

    static Optional<TopicDescription> describe(Admin admin, String topic)
            throws InterruptedException, ExecutionException {
        return unless(
                        UnknownTopicOrPartitionException.class,
                        admin.describeTopics(List.of(topic)).allTopicNames())
                .map(found -> found.get(topic));
    }

    /** Another job may have been quicker. It returns once the topic can be asked about. */
    static void create(Admin admin, NewTopic topic) throws InterruptedException, ExecutionException {
        unless(TopicExistsException.class, admin.createTopics(List.of(topic)).all());
        for (long end = System.nanoTime() + PATIENCE.toNanos();
                describe(admin, topic.name()).isEmpty() && System.nanoTime() - end < 0; ) {
            Thread.sleep(20);
        }
    }

    static <T> Optional<T> unless(Class<? extends KafkaException> expected, Future<T> answer)
            throws InterruptedException, ExecutionException {
        try {
            return Optional.ofNullable(answer.get());
        } catch (ExecutionException e) {
            if (expected.isInstance(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    void run(String what, Runnable step) {
        call(what, () -> {
            step.run();
            return this;
        });
    }

    <T> T call(String what, Callable<T> step) {
        try {
            return step.call();
        } catch (InterruptedException | InterruptException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the job was cancelled");
        } catch (JobException | CancellationException e) {
            throw e;
        } catch (Exception e) {
            throw failure(what, e);
        }
    }

    private static List<Throwable> causesOf(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .toList();
    }

    /** Whether the brokers have ended a producer's transactions, for another of its id or after a timeout. */
    static boolean isFenced(Throwable error) {
        return causesOf(error).stream()
                .anyMatch(cause ->
                        cause instanceof ProducerFencedException || cause instanceof InvalidProducerEpochException);
    }

    private JobException failure(String what, Exception error) {
        List<Throwable> causes = causesOf(error);
        Predicate<Class<?>> has = type -> causes.stream().anyMatch(type::isInstance);
        String message = config.place(SERVERS) + ": cannot " + what + ": "
                + causes.stream()
                        .filter(cause -> !(cause instanceof ExecutionException))
                        .map(cause -> requireNonNullElse(cause.getMessage(), cause.toString()))
                        .distinct()
                        .limit(3)
                        .collect(joining(": "));
        if (isFenced(error)) {
            return new JobException(
                    message
                            + "; another run of the job has taken over, or a transaction took longer than transaction.timeout.ms",
                    error);
        }
        if (has.test(AuthenticationException.class)) {
            return new JobException(message + "; check username, password, saslMechanism and caFile", error);
        }
        if (has.test(RetriableException.class)) {
            return new TransientException(
                    message + "; check that the brokers can be reached, and whether they want TLS or a login", error);
        }
        return new JobException(
                message + (has.test(AuthorizationException.class) ? "; grant the user that right" : ""), error);
    }
}
