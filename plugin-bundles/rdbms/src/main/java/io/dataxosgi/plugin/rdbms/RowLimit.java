package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.connect.JdbcUrl;

/** The ways in which databases narrow a query to its first rows. */
enum RowLimit {
    LIMIT,
    FETCH,
    TOP;

    static RowLimit of(JdbcUrl url) {
        return switch (url.text().split(":", 3)[1]) {
            case "derby", "db2", "as400", "oracle", "firebirdsql" -> FETCH;
            case "sqlserver", "jtds", "sybase", "teradata" -> TOP;
            default -> LIMIT;
        };
    }

    String apply(String query, int count) {
        return switch (this) {
            case LIMIT -> query + " LIMIT " + count;
            case FETCH -> query + " FETCH FIRST " + count + " ROWS ONLY";
            case TOP -> "SELECT TOP " + count + query.substring("SELECT".length());
        };
    }
}
