package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.changes.ApplySupport;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Optional;

/** Applies changes with no checks of foreign keys, which also keeps them from cascading. */
final class MysqlApplying implements ApplySupport {
    @Override
    public Optional<String> bypassRules(Session session) throws SQLException {
        session.execute("SET foreign_key_checks = 0");
        return Optional.empty();
    }

    @Override
    public boolean alwaysFiresTriggers() {
        return true;
    }

    @Override
    public boolean hasRules(Session session, String table) throws SQLException {
        return MysqlServerCatalog.hasTriggers(session, table);
    }

    /** The server would compare a number with a text as two doubles, and texts by their collation. */
    @Override
    public String sameAs(String column, String type) {
        String base = type.replaceFirst("(?s)\\W.*", "");
        return switch (base) {
            case "char" -> bytesOf(column) + " <=> " + bytesOf("RTRIM(?)");
            case "varchar", "tinytext", "text", "mediumtext", "longtext" -> bytesOf(column) + " <=> " + bytesOf("?");
            case "json" -> column + " <=> CAST(? AS JSON)";
            case "float" -> column + " <=> CAST(? AS FLOAT)";
            case "decimal" -> column + " <=> CAST(? AS " + type.replaceFirst(" .*", "") + ")";
            case "bit" -> column + " + 0 <=> CAST(CONV(HEX(?), 16, 10) AS UNSIGNED)";
            default -> column + " <=> ?";
        };
    }

    private static String bytesOf(String text) {
        return "CAST(CONVERT(" + text + " USING utf8mb4) AS BINARY)";
    }

    @Override
    public String deleteSome(String table, String condition) {
        return "DELETE FROM " + table + " WHERE " + condition + " LIMIT ?";
    }
}
