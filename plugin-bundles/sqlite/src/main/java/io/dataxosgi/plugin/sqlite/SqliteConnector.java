package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.Context;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Opens files with the driver that carries SQLite. */
final class SqliteConnector extends Connector {
    static final String PRODUCT = "SQLite";

    SqliteConnector() {
        super(PRODUCT, new Syntax(), "jdbc:sqlite:");
    }

    @Override
    public SqlConnection connect(Login login) throws SQLException {
        return SqliteFile.of(login.url(), login.context()).open(login.purpose());
    }

    /** No part of a file's name is a secret. */
    @Override
    public String store(JdbcUrl url) {
        return url.base();
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return SqliteFile.problem(url);
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public String location(JdbcUrl url, Context context) {
        return SqliteFile.of(url, context).path().toString();
    }

    @Override
    public Fault classify(SQLException error) {
        if (!(error instanceof SQLiteException failure)) {
            return Fault.OTHER;
        }
        return switch (failure.getResultCode()) {
            case SQLITE_CONSTRAINT_PRIMARYKEY, SQLITE_CONSTRAINT_UNIQUE, SQLITE_CONSTRAINT_ROWID -> Fault.DUPLICATE;
            case SQLITE_MISMATCH, SQLITE_TOOBIG, SQLITE_CONSTRAINT_DATATYPE -> Fault.BAD_VALUE;
            case SQLITE_ERROR ->
                String.valueOf(error.getMessage()).matches("(?s).*(syntax error|incomplete input).*")
                        ? Fault.SYNTAX
                        : Fault.OTHER;
            default -> error.getErrorCode() == SQLiteErrorCode.SQLITE_CONSTRAINT.code ? Fault.CONSTRAINT : Fault.OTHER;
        };
    }

    @Override
    public void release() throws SQLException {
        DriverConnection.deregister(new JDBC());
    }

    /** The parts for SQLite. */
    static Dialect dialect() {
        SqliteCatalog catalog = new SqliteCatalog();
        TypeMappings types = new SqliteTypes();
        return Dialect.of(new SqliteConnector(), catalog, types)
                .rules(new SqliteRules())
                .schemas(new SqliteSchemas(), SqliteDdl::new)
                .reading(catalog)
                .applying(new SqliteApplying())
                .keys(new SqliteKeys(catalog))
                .writing(new SqliteWriting(catalog))
                .guarantees(new SqliteGuarantees())
                .snapshots(new SqliteSnapshots())
                .build();
    }

    @Override
    public List<String> ownSchemes() {
        return List.of("sqlite:");
    }

    /** After the two slashes of a URL comes the path, which is absolute if it starts with a third. */
    @Override
    public String jdbcUrlOf(String own) {
        return "jdbc:sqlite:" + own.replaceFirst("^sqlite:(//)?", "");
    }
}
