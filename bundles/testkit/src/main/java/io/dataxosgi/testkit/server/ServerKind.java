package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.util.List;

/** The servers that can be started. */
@SuppressWarnings("ImmutableEnumChecker") // A recipe has no state.
public enum ServerKind {
    POSTGRESQL(new PostgresqlRecipe("")),
    POSTGRESQL_9_5(new PostgresqlRecipe("9.5")),
    MARIADB(MysqlRecipe.MARIADB),
    MYSQL(MysqlRecipe.MYSQL),
    MYSQL_5_7(MysqlRecipe.MYSQL_5_7),
    MONGODB(new MongodbRecipe()),
    CLICKHOUSE(new ClickhouseRecipe()),
    /** A current ClickHouse. */
    CHDB(new ChdbRecipe()),
    /** Version 7.17, with none of its modules. */
    ELASTICSEARCH(new JavaRecipe("elasticsearch", "ElasticsearchNode.source")),
    /** Hive's own, version 4, on Derby and with a warehouse in its folder. */
    HIVE_METASTORE(new JavaRecipe("metastore", "HiveMetastore.source")),
    /** The servlet and the adapter of Iceberg's REST fixture, with a warehouse in its folder. */
    ICEBERG_REST(new JavaRecipe("iceberg", "IcebergRest.source")),
    /** One broker, with a second listener that has TLS and logins. */
    KAFKA(new JavaRecipe("kafka", "KafkaBroker.source"));

    final Recipe recipe;

    ServerKind(Recipe recipe) {
        this.recipe = recipe;
    }

    /**
     * Starts an empty server with its stock settings, and returns once it takes connections.
     *
     * @param options for the server's command line, such as {@code --shared_buffers=256MB}
     * @throws MissingServerException if the machine neither has the program nor can install it
     */
    public DatabaseServer start(String... options) throws IOException {
        return DatabaseServer.start(recipe, List.of(options));
    }
}
