package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;
import java.util.Optional;

/** The table that a job writes. DataX has named it both beside the login and in {@code connection}. */
record StreamLoadTable(String database, String table, Optional<JdbcUrl> url) {
    private static final Parameter<String> DATABASE = Parameter.text("selectedDatabase", "The database.")
            .alias("database")
            .location();
    private static final Parameter<List<String>> TABLE =
            Parameter.text("table", "The table.").location().list();
    static final Parameter<String> JDBC_URL = Parameter.text(
            "jdbcUrl",
            "jdbc:mysql://HOST:9030/DATABASE. It tells the columns' types best, and preSql, postSql and the column \"*\" need it.");
    static final Parameter<List<Config>> CONNECTION = Parameter.object(
                    "connection", "One entry, which may hold the three keys that follow it.", DATABASE, TABLE, JDBC_URL)
            .list()
            .orElse(List.of());
    static final List<Parameter<?>> PARAMETERS = List.of(CONNECTION, DATABASE, TABLE, JDBC_URL);

    /** Throws {@link JobException} unless the parameters name one table. */
    static StreamLoadTable of(Config config) {
        List<String> tables = find(config, TABLE).orElse(List.of());
        if (tables.size() != 1
                || tables.get(0).isBlank()
                || config.get(CONNECTION).size() > 1) {
            throw config.error(CONNECTION, "name one table, in connection[0].table");
        }
        String database = find(config, DATABASE)
                .filter(name -> !name.isBlank())
                .orElseThrow(() -> config.error(CONNECTION, "name the database, in connection[0].selectedDatabase"));
        return new StreamLoadTable(
                database,
                tables.get(0),
                find(config, JDBC_URL).filter(text -> !text.isBlank()).map(text -> new JdbcUrl(text.strip())));
    }

    /** The start of the paths of the database's API. */
    String api() {
        return "/api/" + Http.escaped(bare(database));
    }

    String tablePath() {
        return api() + "/" + Http.escaped(bare(table));
    }

    String quoted() {
        return "`" + bare(database) + "`.`" + bare(table) + "`";
    }

    static String bare(String name) {
        return name.strip().replace("`", "");
    }

    @Override
    public String toString() {
        return database + "." + table;
    }

    private static <T> Optional<T> find(Config config, Parameter<T> parameter) {
        return config.get(CONNECTION).stream()
                .findFirst()
                .flatMap(entry -> entry.find(parameter))
                .or(() -> config.find(parameter));
    }
}
