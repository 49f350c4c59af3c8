package io.dataxosgi.kit.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.DeleteGuard;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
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
import java.util.function.Supplier;

/** The parameters with which {@code copy} reads or writes a database. */
record TableEndpoint(Dialect dialect, Endpoint endpoint, Context context) {
    Map<String, Object> forReader() {
        if (endpoint.option("migrate").isPresent()) {
            if (endpoint.option("mirror").isPresent() && dialect.changeLog().isEmpty()) {
                throw new JobException(
                        "the source of a mirror is PostgreSQL, MySQL or MariaDB; move " + location() + " with migrate");
            }
            return new DatabaseEndpoint(endpoint).forReader(parameters(Map.of()));
        }
        Optional<String> query = endpoint.option("query");
        if (query.isPresent()) {
            return parameters(ReaderParameters.QUERY_SQL, query.get());
        }
        Supplier<JobException> missing =
                () -> new JobException("say what to read from " + location() + ", with --table or --query");
        String table = endpoint.option("table").orElseThrow(missing);
        Map<String, Object> parameters = parameters(Database.TABLE, table);
        parameters.put(ReaderParameters.COLUMN.name(), List.of("*"));
        look(parameters, Session.Purpose.READ, table, (own, session) -> {
            own.catalog().primaryKey(session, table).stream()
                    .findFirst()
                    .ifPresent(key -> parameters.put(ReaderParameters.SPLIT_PK.name(), session.quote(key)));
            List<String> all = own.catalog().withInvisible(session, table);
            List<String> names = endpoint.names("columns").isEmpty() ? all : chosen(own, session, table, all);
            parameters.put(ReaderParameters.COLUMN.name(), names.isEmpty() ? List.of("*") : session.quote(names));
        });
        endpoint.option("where").ifPresent(where -> parameters.put(ReaderParameters.WHERE.name(), where));
        return parameters;
    }

    /** Those of {@code --columns}, as the table spells them. */
    private List<String> chosen(Dialect own, Session session, String table, List<String> withInvisible)
            throws SQLException {
        List<String> all = withInvisible.isEmpty()
                ? own.catalog().describe(session, Selection.none("*", table)).stream()
                        .map(Column::name)
                        .toList()
                : withInvisible;
        List<String> names = new ArrayList<>();
        for (String name : endpoint.names("columns")) {
            names.add(
                    all.contains(name)
                            ? name
                            : all.stream()
                                    .filter(name::equalsIgnoreCase)
                                    .findFirst()
                                    .orElseThrow(() -> new JobException("--columns names " + name + ", but " + table
                                            + " has " + String.join(", ", all))));
        }
        return names;
    }

    /** The address as a JDBC URL. One that is no such URL, as {@code postgres://host/db}, has its login before the host. */
    private JdbcUrl url() {
        return new JdbcUrl(
                endpoint.address().startsWith("jdbc:")
                        ? endpoint.address()
                        : dialect.connector().jdbcUrlOf(endpoint.location()));
    }

    private String target() {
        return endpoint.option("table")
                .or(() -> Optional.of(endpoint.sourceName())
                        .filter(name -> !name.isEmpty())
                        .map(dialect.connector().syntax()::quote))
                .orElseThrow(() -> new JobException("say which table of " + location() + " to write, with --to-table"));
    }

    /** Empty if the table is missing. */
    List<Schema.Column> targetColumns() {
        String table = target();
        String query = Selection.none("*", table);
        List<Schema.Column> columns = new ArrayList<>();
        look(parameters(Database.TABLE, table), Session.Purpose.CHECK, table, (own, session) -> {
            if (own.catalog().accepts(session, query)) {
                List<Column> described = own.catalog().describe(session, query);
                columns.addAll(own.types().schema(table, described, List.of()).columns());
            }
        });
        return columns;
    }

    Map<String, Object> forWriter() {
        if (endpoint.option("migrate").isPresent()) {
            if (dialect.schemaDdl().isEmpty()) {
                throw new JobException(
                        "the target of a migration is PostgreSQL, MySQL, MariaDB or SQLite; move tables into "
                                + location() + " with copy");
            }
            return new DatabaseEndpoint(endpoint).forWriter(parameters(Database.TABLE, "{table}"));
        }
        String table = target();
        Map<String, Object> parameters = parameters(Database.TABLE, table);
        parameters.put(WriterParameters.COLUMN.name(), List.of("*"));
        parameters.put(
                (dialect.ddl().isPresent() ? WriterParameters.CREATE_TABLE : WriterParameters.BY_NAME).name(), true);
        if (endpoint.option("verify").isPresent()) {
            return parameters;
        }
        if (endpoint.existing() == Endpoint.Existing.REPLACE) {
            // An atomic load sees to it that a TRUNCATE removes all of the table's rows, and no others.
            boolean atomic = dialect.guarantees().isPresent();
            parameters.put(
                    WriterParameters.PRE_SQL.name(), List.of(atomic ? "TRUNCATE TABLE @table" : "DELETE FROM @table"));
            if (!atomic) {
                look(parameters, Session.Purpose.CHECK, table, (own, session) -> {
                    DeleteGuard guard = new DeleteGuard(session, own.catalog(), own.rules(), List.of());
                    Optional<String> objection = guard.objection(table, child -> false);
                    if (objection.isPresent()) {
                        throw new JobException("--replace cannot empty " + table + ": " + objection.get());
                    }
                });
            }
        } else if (endpoint.existing() == Endpoint.Existing.REFUSE) {
            look(parameters, Session.Purpose.CHECK, table, (own, session) -> refuseRows(own, session, table));
        }
        return parameters;
    }

    private void refuseRows(Dialect own, Session session, String table) throws SQLException {
        if (own.catalog().exists(session, table) && session.hasRows(table)) {
            throw new JobException("table " + table + " of " + location()
                    + " has rows already; add to them with --append, which also continues an unfinished copy, or"
                    + " replace them with --replace");
        }
    }

    private Map<String, Object> parameters(Parameter<?> key, String value) {
        return parameters(Map.of(key.name(), List.of(value)));
    }

    /** The login moves out of the URL, to where it is known to be secret. */
    private Map<String, Object> parameters(Map<String, Object> ofEntry) {
        JdbcUrl url = url();
        dialect.connector().urlProblem(url).ifPresent(problem -> {
            throw new JobException(url + " " + problem);
        });
        Map<String, Object> parameters = new LinkedHashMap<>();
        for (String option : url.options()) {
            String[] parts = option.split("=", 2);
            if (parts.length == 2 && (parts[0].equals("user") || parts[0].equals("password"))) {
                Parameter<String> login = parts[0].equals("user") ? Database.USERNAME : Database.PASSWORD;
                parameters.put(login.name(), decoded(parts[1]));
            }
        }
        endpoint.user().ifPresent(user -> parameters.putIfAbsent(Database.USERNAME.name(), user));
        if (parameters.containsKey(Database.USERNAME.name()) && !parameters.containsKey(Database.PASSWORD.name())) {
            endpoint.password(dialect.connector().passwordVariables())
                    .ifPresent(password -> parameters.put(Database.PASSWORD.name(), password));
        }
        if (dialect.connector().needsLogin() && !parameters.containsKey(Database.USERNAME.name())) {
            throw new JobException(url + " names no user; "
                    + (endpoint.address().startsWith("jdbc:")
                            ? "end it with ?user=NAME&password=PASSWORD"
                            : "put NAME@ before the host"));
        }
        Map<String, Object> entry = new LinkedHashMap<>();
        JdbcUrl bare = url.without(List.of("user", "password"));
        entry.put(Database.JDBC_URL.name(), List.of(bare.text()));
        entry.putAll(ofEntry);
        parameters.put(ReaderParameters.CONNECTION.name(), List.of(entry));
        return parameters;
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new JobException("the URL's user or password has a bad % escape; write a percent sign as %25");
        }
    }

    /** Runs some work on the database of such parameters, with the dialect of its URL. */
    private void look(Map<String, Object> parameters, Session.Purpose purpose, String table, Inspection work) {
        Config config = endpoint.config(parameters);
        Parameter<List<Config>> connection =
                purpose == Session.Purpose.READ ? ReaderParameters.CONNECTION : WriterParameters.CONNECTION;
        Database database = Database.of(dialect, config, config.get(connection), 0, 0, context);
        database.with(purpose, "cannot read " + table, session -> work.run(database.dialect(), session));
    }

    private interface Inspection {
        void run(Dialect own, Session session) throws SQLException;
    }

    private String location() {
        return dialect.connector().location(url(), context);
    }
}
