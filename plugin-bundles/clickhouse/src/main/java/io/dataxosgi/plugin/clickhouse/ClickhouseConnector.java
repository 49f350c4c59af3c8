package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Reaches ClickHouse over its HTTP interface. */
final class ClickhouseConnector extends Connector {
    private static final List<Parameter<List<String>>> SCRIPTS =
            List.of(SessionFactory.SESSION, WriterParameters.PRE_SQL, WriterParameters.POST_SQL);

    ClickhouseConnector() {
        super(
                "ClickHouse",
                new Syntax() {
                    @Override
                    public String quote(String name) {
                        return quoted(name);
                    }
                },
                "jdbc:clickhouse:",
                "jdbc:ch:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return Address.of(url).isPresent()
                ? Optional.empty()
                : Optional.of(
                        "is not a URL of one ClickHouse server; write jdbc:clickhouse://HOST:8123/DATABASE, and several as a list");
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public SqlConnection connect(Login login) throws SQLException {
        Config config = login.config();
        for (Parameter<List<String>> script : SCRIPTS) {
            if (config.get(script).stream().anyMatch(RequestSettings::wouldBeLost)) {
                throw config.error(
                        script,
                        "a statement would be forgotten at once, as requests to ClickHouse share no session; write each"
                                + " setting as an entry \"SET name = value\" with no comment, and name the database in jdbcUrl");
            }
        }
        return ClickhouseConnection.connect(Address.of(login.url()).orElseThrow(), login.properties(), login.context());
    }

    @Override
    public void pinSettings(Session session, Session.Purpose purpose) throws SQLException {
        ClickhouseConnection server = ClickhouseConnection.of(session);
        server.settings.pin(server, purpose);
    }

    @Override
    public Fault classify(SQLException error) {
        return switch (error.getErrorCode()) {
            case 469 -> Fault.CONSTRAINT;
            case 192, 193, 194, 195, 516 -> Fault.LOGIN;
            case 164, 291, 497 -> Fault.DENIED;
            case 62 -> Fault.SYNTAX;
            // Too many queries: the server takes nothing until it has caught up.
            case 202 -> Fault.CONNECTION;
            default -> Fault.ofSqlState(error);
        };
    }

    static String quoted(String name) {
        return '`' + name.replace("\\", "\\\\").replace("`", "\\`") + '`';
    }

    /** The parts for ClickHouse, of which none needs JDBC. */
    static Dialect dialect() {
        Catalog catalog = new ClickhouseCatalog();
        TypeMappings types = new ClickhouseTypes();
        return Dialect.of(new ClickhouseConnector(), catalog, types)
                .rules(new TableRules() {})
                .ddl(new ClickhouseDdl())
                .reading(new ReadSupport() {
                    @Override
                    public Cursor open(Session session, TypeMappings types, String query, ReadOptions options)
                            throws SQLException {
                        return new BinaryCursor(
                                ClickhouseConnection.of(session), query, catalog.describe(session, query));
                    }
                })
                .keys(new ClickhouseKeys())
                .writing(new ClickhouseWriting(catalog))
                .guarantees(null)
                .build();
    }
}
