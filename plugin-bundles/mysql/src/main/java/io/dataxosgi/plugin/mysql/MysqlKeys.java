package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Spells keys so that no collation, zone or zero date changes their order. */
record MysqlKeys(TypeMappings types, Catalog catalog) implements KeySupport {

    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        if (Set.of("json", "geometry", "vector").contains(type.type())) {
            throw new SQLException("MySQL has no order for the type " + type.type());
        }
        String compared = type.type().equals("bit") ? "(" + key + " + 0)" : key;
        String boundary = compared;
        String literal = "CAST(k AS CHAR)";
        switch (type.type().equals("bit") ? Kind.LONG : types.kind(type)) {
            // The server sorts by the start of long values only, and an enum by its position; it compares otherwise.
            case TEXT, BYTES -> {
                boundary = "LEFT(" + key + ", 64)";
                literal = literal("k", type).orElseThrow();
            }
            // Seconds mean the same in the zone of every connection.
            case INSTANT -> {
                boundary = "UNIX_TIMESTAMP(" + key + ")";
                literal = "IF(k >= 1, CONCAT('FROM_UNIXTIME(', k, ')'), NULL)";
            }
            // A date with a zero in it may be stored, and yet be refused as a constant.
            case DATE, DATE_TIME ->
                literal = "IF(YEAR(k) > 0 AND DAY(k) BETWEEN 1 AND DAY(LAST_DAY(k)), QUOTE(k), NULL)";
            case TIME -> literal = "CONCAT('TIME ', QUOTE(k))";
            default -> {}
        }
        long rows = catalog.estimatedRows(session, table);
        // IS NULL would also match a zero date, which the first range holds.
        String isNull = key + " <=> NULL";
        return new SplitKey(compared, boundary, literal, isNull, "RAND()", rows, SplitKey.Sampling.by("RAND()"), true);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.ofNullable(
                switch (types.kind(type)) {
                    case LONG, DECIMAL -> "CAST(" + column + " AS CHAR)";
                    case TEXT -> "CONCAT('_utf8mb4 X''', HEX(CONVERT(" + column + " USING utf8mb4)), '''')";
                    case BYTES -> type.type().equals("bit") ? null : "CONCAT('X''', HEX(" + column + "), '''')";
                    case DATE, DATE_TIME, TIME -> "QUOTE(" + column + ")";
                    case INSTANT -> "CONCAT('FROM_UNIXTIME(', UNIX_TIMESTAMP(" + column + "), ')')";
                    default -> null;
                });
    }

    /** A session's offset changes with summer time. */
    @Override
    public String watermark(String value, Column type) {
        return types.kind(type) == Kind.INSTANT
                ? "CONCAT(CONVERT_TZ(" + value + ", @@session.time_zone, '+00:00'), 'Z')"
                : "CAST(" + value + " AS CHAR)";
    }

    @Override
    public String constant(String text, Column type, Context context) {
        if (types.kind(type) != Kind.INSTANT) {
            return "'" + text + "'";
        }
        Instant instant = ValueText.instant(text, context::instantOf);
        return "FROM_UNIXTIME("
                + BigDecimal.valueOf(instant.getNano() / 1000, 6)
                        .add(BigDecimal.valueOf(Math.max(0, instant.getEpochSecond())))
                + ")";
    }
}
