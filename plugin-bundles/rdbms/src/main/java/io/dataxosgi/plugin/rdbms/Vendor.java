package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** The few places where a well-known driver, left to its defaults, would lose values or fill the heap. */
enum Vendor {
    STANDARD,
    ORACLE,
    SQLSERVER,
    H2,
    MYSQL,
    POSTGRESQL,
    SQLITE;

    static Vendor of(String scheme) {
        return switch (scheme) {
            case "mysql", "mariadb" -> MYSQL;
            case "postgresql" -> POSTGRESQL;
            case "sqlite" -> SQLITE;
            case "oracle" -> ORACLE;
            case "sqlserver" -> SQLSERVER;
            case "h2" -> H2;
            default -> STANDARD;
        };
    }

    /** The driver's options, unless the URL sets them. */
    Map<String, String> options(Session.Purpose purpose) {
        // Only a statement that MySQL prepares is described without being run, and gives floats in full.
        String statements = purpose == Session.Purpose.LOAD ? "rewriteBatchedStatements" : "useServerPrepStmts";
        return switch (this) {
            case MYSQL -> Map.of("tinyInt1isBit", "false", "yearIsDateType", "false", statements, "true");
            // Lets text into a uuid, json or array column.
            case POSTGRESQL -> Map.of("stringtype", "unspecified");
            default -> Map.of();
        };
    }

    /** Starts a query without holding all its rows. */
    ResultSet stream(Connection connection, String query, int fetchSize) throws SQLException {
        if (this == MYSQL) {
            PreparedStatement statement = connection.prepareStatement(query);
            boolean connectorJ = connection.getMetaData().getDriverName().startsWith("MySQL");
            statement.setFetchSize(connectorJ ? Integer.MIN_VALUE : fetchSize);
            return statement.executeQuery();
        }
        Statement statement = connection.createStatement();
        statement.setFetchSize(fetchSize);
        return statement.executeQuery(query);
    }

    /** Whether a column holds values of its declared type only. */
    boolean hasTypedColumns() {
        return this != SQLITE;
    }

    /** SQLite has no dates, and Connector/J drops their fractions when it talks to MariaDB. */
    boolean takesDatesAsText() {
        return this == MYSQL || this == SQLITE;
    }
}
