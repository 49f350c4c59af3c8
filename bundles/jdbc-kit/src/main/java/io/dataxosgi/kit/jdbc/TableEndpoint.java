package io.dataxosgi.kit.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.DeleteGuard;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Schema;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parameters with which {@code copy} reads or writes a database. */
record TableEndpoint(Dialect dialect, Endpoint endpoint, Context context) {
    Map<String, Object> forReader() {
        Optional<String> query = endpoint.option("query");
        if (query.isPresent()) {
            return parameters(JdbcReader.QUERY_SQL, query.get());
        }
        String table = endpoint.option("table")
                .orElseThrow(
                        () -> new JobException("say what to read from " + location() + ", with --table or --query"));
        Map<String, Object> parameters = parameters(Database.TABLE, table);
        parameters.put(JdbcReader.COLUMN.name(), List.of("*"));
        database(parameters, JdbcReader.CONNECTION).with(SessionPurpose.READ, context, "cannot read " + table, session -> {
            Dialect speaking = session.dialect();
            speaking.primaryKey(session, table).stream()
                    .findFirst()
                    .ifPresent(key -> parameters.put(JdbcReader.SPLIT_PK.name(), speaking.quote(key)));
            List<String> all = speaking.withInvisible(session, table);
            if (!all.isEmpty()) {
                parameters.put(
                        JdbcReader.COLUMN.name(),
                        all.stream().map(speaking::quote).toList());
            }
        });
        return parameters;
    }

    private String target() {
        return endpoint.option("table")
                .or(() -> Optional.of(endpoint.sourceName())
                        .filter(name -> !name.isEmpty())
                        .map(dialect::quote))
                .orElseThrow(() -> new JobException("say which table of " + location() + " to write, with --to-table"));
    }

    /** Empty if the table is missing. */
    List<Schema.Column> targetColumns() {
        String table = target();
        String query = "SELECT * FROM " + table + " WHERE 1 = 0";
        List<Schema.Column> columns = new ArrayList<>();
        database(parameters(Database.TABLE, table), JdbcWriter.CONNECTION)
                .with(SessionPurpose.CHECK, context, "cannot read " + table, session -> {
                    if (session.accepts(query)) {
                        session.dialect()
                                .describe(session, query)
                                .forEach(column -> columns.add(session.dialect().portable(column)));
                    }
                });
        return columns;
    }

    Map<String, Object> forWriter() {
        String table = target();
        Map<String, Object> parameters = parameters(Database.TABLE, table);
        parameters.put(JdbcWriter.COLUMN.name(), List.of("*"));
        parameters.put((dialect.tableTypes().isPresent() ? SchemaSync.CREATE_TABLE : SchemaSync.BY_NAME).name(), true);
        if (endpoint.existing() == Endpoint.Existing.REPLACE) {
            // An atomic load sees to it that a TRUNCATE removes all of the table's rows, and no others.
            boolean atomic = dialect.safeguards().isPresent();
            parameters.put(JdbcWriter.PRE_SQL.name(), List.of(atomic ? "TRUNCATE TABLE @table" : "DELETE FROM @table"));
            if (!atomic) {
                database(parameters, JdbcWriter.CONNECTION)
                        .with(SessionPurpose.CHECK, context, "cannot read " + table, session -> refuseChildren(session, table));
            }
        } else if (endpoint.existing() == Endpoint.Existing.REFUSE) {
            database(parameters, JdbcWriter.CONNECTION)
                    .with(SessionPurpose.CHECK, context, "cannot read " + table, session -> refuseRows(session, table));
        }
        return parameters;
    }

    private static void refuseChildren(Session session, String table) throws SQLException {
        Optional<String> objection = new DeleteGuard(session, List.of()).objection(table, child -> false);
        if (objection.isPresent()) {
            throw new JobException("--replace cannot empty " + table + ": " + objection.get());
        }
    }

    private void refuseRows(Session session, String table) throws SQLException {
        if (session.accepts("SELECT 1 FROM " + table + " WHERE 1 = 0") && Destination.hasRows(session, table)) {
            throw new JobException("table " + table + " of " + location()
                    + " has rows already; add to them with --append, which also continues an unfinished copy, or"
                    + " replace them with --replace");
        }
    }

    /** The login moves out of the URL, to where it is known to be secret. */
    private Map<String, Object> parameters(Parameter<?> key, String value) {
        JdbcUrl url = new JdbcUrl(endpoint.address());
        dialect.urlProblem(url).ifPresent(problem -> {
            throw new JobException(url + " " + problem);
        });
        Map<String, Object> parameters = new LinkedHashMap<>();
        for (String option : url.options()) {
            String[] parts = option.split("=", 2);
            if (parts.length == 2 && (parts[0].equals("user") || parts[0].equals("password"))) {
                parameters.put(
                        parts[0].equals("user") ? Database.USERNAME.name() : Database.PASSWORD.name(),
                        decoded(parts[1]));
            }
        }
        if (dialect.needsLogin() && !parameters.containsKey(Database.USERNAME.name())) {
            throw new JobException(url + " names no user; end it with ?user=NAME&password=PASSWORD");
        }
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put(
                Database.JDBC_URL.name(),
                List.of(url.without(List.of("user", "password")).text()));
        entry.put(key.name(), List.of(value));
        parameters.put(JdbcReader.CONNECTION.name(), List.of(entry));
        return parameters;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new JobException("the URL's user or password has a bad % escape; write a percent sign as %25");
        }
    }

    private Database database(Map<String, Object> parameters, Parameter<List<Config>> connection) {
        Config config = endpoint.config(parameters);
        return new Database(dialect, config, config.get(connection).get(0), 0, 0);
    }

    private String location() {
        return dialect.location(new JdbcUrl(endpoint.address()), context);
    }
}
