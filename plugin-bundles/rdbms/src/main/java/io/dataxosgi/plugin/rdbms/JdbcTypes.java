package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.Column;
import io.dataxosgi.spi.row.Kind;
import java.sql.Types;
import java.util.Set;

/** JDBC's types. Whatever has no kind of its own travels as the driver's text. */
final class JdbcTypes {
    private JdbcTypes() {}

    /** Names come first where drivers report a type as one that would lose part of it. */
    static Kind kind(Column column) {
        return switch (column.type()) {
            case "timestamptz", "timestamp with time zone", "datetimeoffset" -> Kind.INSTANT;
            case "timetz", "uuid" -> Kind.TEXT;
            case "year" -> Kind.LONG;
            case "money" -> column.jdbcType() == Types.DOUBLE ? Kind.TEXT : Kind.DECIMAL;
            default -> standardKind(column);
        };
    }

    static boolean isCharacter(Column column) {
        return switch (column.jdbcType()) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> true;
            default -> isNational(column);
        };
    }

    static boolean isNational(Column column) {
        return Set.of(Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB)
                .contains(column.jdbcType());
    }

    private static Kind standardKind(Column column) {
        return switch (column.jdbcType()) {
            case Types.BOOLEAN -> Kind.BOOLEAN;
            case Types.BIT -> column.size() > 1 ? Kind.TEXT : Kind.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.LONG;
            case Types.REAL -> Kind.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> Kind.DOUBLE;
            case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
            case Types.DATE -> Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP -> Kind.DATE_TIME;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.INSTANT;
            default -> Kind.TEXT;
        };
    }
}
