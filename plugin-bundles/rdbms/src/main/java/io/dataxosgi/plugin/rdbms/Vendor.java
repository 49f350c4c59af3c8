package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.connect.Fault;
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
    MYSQL {
        @Override
        Map<String, String> options(Session.Purpose purpose) {
            // Only a statement that the server prepares is described without being run, and gives floats in full.
            return Map.of(
                    "tinyInt1isBit",
                    "false",
                    "yearIsDateType",
                    "false",
                    purpose == Session.Purpose.LOAD ? "rewriteBatchedStatements" : "useServerPrepStmts",
                    "true");
        }

        @Override
        ResultSet stream(Connection connection, String query, int fetchSize) throws SQLException {
            PreparedStatement statement = connection.prepareStatement(query);
            boolean connectorJ = connection.getMetaData().getDriverName().startsWith("MySQL");
            statement.setFetchSize(connectorJ ? Integer.MIN_VALUE : fetchSize);
            return statement.executeQuery();
        }

        @Override
        Fault classify(SQLException error) {
            if (error.getClass().getSimpleName().equals("PacketTooBigException")) {
                return Fault.BAD_VALUE;
            }
            return switch (error.getErrorCode()) {
                // These have no SQLSTATE of their own.
                case 1265, 1366 -> Fault.BAD_VALUE;
                case 3819 -> Fault.CONSTRAINT;
                // A lock timeout, with the state of a deadlock.
                case 1205 -> Fault.OTHER;
                default -> super.classify(error);
            };
        }

        @Override
        boolean rollsBack(Session session, String table) throws SQLException {
            return session.query("SHOW CREATE TABLE " + table, row -> row.getString(2))
                    .get(0)
                    .contains("\n) ENGINE=InnoDB");
        }
    },
    POSTGRESQL {
        @Override
        Map<String, String> options(Session.Purpose purpose) {
            // Lets text into a uuid, json or array column.
            return Map.of("stringtype", "unspecified");
        }
    },
    SQLITE {
        /** The driver gives no SQLSTATE. */
        @Override
        Fault classify(SQLException error) {
            return switch (error.getErrorCode()) {
                case 18, 20 -> Fault.BAD_VALUE;
                case 19 -> Fault.CONSTRAINT;
                default -> Fault.OTHER;
            };
        }
    };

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
        return Map.of();
    }

    /** Starts a query without holding all its rows. */
    ResultSet stream(Connection connection, String query, int fetchSize) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setFetchSize(fetchSize);
        return statement.executeQuery(query);
    }

    Fault classify(SQLException error) {
        return Fault.ofSqlState(error);
    }

    boolean rollsBack(Session session, String table) throws SQLException {
        return session.jdbc().getMetaData().supportsTransactions();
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
