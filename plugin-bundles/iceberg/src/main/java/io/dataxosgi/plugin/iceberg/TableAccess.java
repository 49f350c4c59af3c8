package io.dataxosgi.plugin.iceberg;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.metastore.Metastore;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** One job's or task's way to its table, through the catalog and the store. */
final class TableAccess implements AutoCloseable {
    static final Parameter<String> URI = Parameter.text(
                    "uri", "The catalog: a REST one at http:// or https://, or Hive's metastore at thrift://host:9083.")
            .location()
            .required();
    static final Parameter<String> TABLE =
            Parameter.text("table", "The table, as namespace.name.").location().required();

    private static final Parameter<String> WAREHOUSE = Parameter.text(
                    "warehouse", "For a REST catalog that has several: the one to use.")
            .location();
    private static final Parameter<String> TOKEN =
            Parameter.text("token", "For a REST catalog: a bearer token.").secret();
    private static final Parameter<String> CREDENTIAL = Parameter.text(
                    "credential", "For a REST catalog: OAuth's client id and secret, with a colon between them.")
            .secret();
    private static final Parameter<Object> PROPERTIES = Parameter.json(
            "catalogProperties",
            "An object of Iceberg's other settings for the catalog, such as scope or oauth2-server-uri.");

    static final List<Parameter<?>> PARAMETERS =
            List.of(URI, TABLE, WAREHOUSE, TOKEN, CREDENTIAL, PROPERTIES, CatalogKeys.STORE);

    final Config config;
    final StoreFileIo files;

    /** In place of the library's pools, whose threads would outlive the bundle. */
    final ExecutorService ownThread = MoreExecutors.newDirectExecutorService();

    private final Context context;
    private @Nullable Catalog catalog;
    private @Nullable Closeable connection;

    TableAccess(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.files = new StoreFileIo(config, context);
    }

    static void validate(Config config, Validation validation) {
        CatalogKeys.validateStore(config, validation);
        if (config.get(URI).startsWith("thrift:")) {
            Metastore.validate(config, URI, validation);
        } else if (!config.get(URI).matches("https?://[^\\s@]+")) {
            validation.error(
                    config.place(URI), "write it as https://host/path or thrift://host:9083, with no login in it");
        }
        if (!config.get(TABLE).matches("[^.]+(\\.[^.]+)+")) {
            validation.error(config.place(TABLE), "write it as namespace.name");
        }
        if (!(config.find(PROPERTIES).orElse(Map.of()) instanceof Map)) {
            validation.error(config.place(PROPERTIES), "must be an object, such as {\"scope\": \"catalog\"}");
        }
    }

    private TableIdentifier name() {
        return TableIdentifier.parse(config.get(TABLE));
    }

    private Catalog catalog() {
        if (catalog != null) {
            return catalog;
        }
        Map<String, String> properties =
                new HashMap<>(Map.of("rest-metrics-reporting-enabled", "false", "token-refresh-enabled", "false"));
        ((Map<?, ?>) config.find(PROPERTIES).orElse(Map.of()))
                .forEach((key, value) -> properties.put(key.toString(), String.valueOf(value)));
        Stream.of(URI, WAREHOUSE, TOKEN, CREDENTIAL)
                .forEach(key -> config.find(key).ifPresent(value -> properties.put(key.name(), value)));
        if (config.get(URI).startsWith("thrift:")) {
            MetastoreCatalog hive = new MetastoreCatalog(new Metastore(config, URI, context), files, properties);
            connection = hive;
            catalog = hive;
        } else {
            RESTSessionCatalog rest = new RESTSessionCatalog(
                    settings -> HTTPClient.builder(settings)
                            .uri(settings.get(URI.name()))
                            .withHeaders(RESTUtil.configHeaders(settings))
                            .build(),
                    (session, settings) -> files);
            connection = rest;
            rest.initialize("rest", properties);
            catalog = rest.asCatalog(SessionCatalog.SessionContext.createEmpty());
        }
        return catalog;
    }

    Optional<Table> find() {
        return call("look up", () -> {
            try {
                return Optional.of(catalog().loadTable(name()));
            } catch (NoSuchIcebergTableException e) {
                throw config.error(TABLE, config.get(TABLE) + " is no Iceberg table; use hivereader or hivewriter", e);
            } catch (NoSuchTableException | NoSuchNamespaceException e) {
                return Optional.empty();
            }
        });
    }

    Table load() {
        return find().orElseThrow(() ->
                config.error(TABLE, "the catalog has no table " + config.get(TABLE) + "; check the name"));
    }

    /** Makes an empty table, with its namespace where the catalog allows that. Another job may have been quicker. */
    Table create(Schema schema, PartitionSpec spec) {
        return call("create", () -> {
            try {
                if (connection instanceof RESTSessionCatalog rest
                        && !rest.namespaceExists(SessionCatalog.SessionContext.createEmpty(), name().namespace())) {
                    rest.createNamespace(SessionCatalog.SessionContext.createEmpty(), name().namespace());
                }
                return catalog().createTable(name(), schema, spec);
            } catch (AlreadyExistsException e) {
                return find().orElseGet(() -> catalog().createTable(name(), schema, spec));
            }
        });
    }

    /** Runs a step of the library, which throws all kinds of exception, and words its failure. */
    <T> T call(String what, Callable<T> step) {
        try {
            return step.call();
        } catch (JobException | CancellationException e) {
            throw e;
        } catch (Exception e) {
            List<Throwable> causes = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .limit(10)
                    .toList();
            String message = config.place(TABLE) + ": cannot " + what + " " + config.get(TABLE) + ": "
                    + causes.stream()
                            .map(cause -> requireNonNullElse(cause.getMessage(), cause.toString())
                                    .lines()
                                    .findFirst()
                                    .orElse(""))
                            .distinct()
                            .limit(3)
                            .collect(joining(": "));
            if (causes.stream()
                    .anyMatch(cause -> cause instanceof ConnectionLostException
                            || cause instanceof SocketException
                            || cause instanceof TTransportException)) {
                throw new TransientException(message + "; check that the catalog and the store can be reached", e);
            }
            throw new JobException(message, e);
        }
    }

    /** Drops the connections, which a server would not keep through a long load. A later call makes others. */
    @Override
    public void close() throws IOException {
        try (files;
                Closeable closed = connection) {
            catalog = null;
            connection = null;
        }
    }
}
