package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.Column;
import io.dataxosgi.kit.jdbc.TypedValues;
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
            default -> column.jdbcType() == Types.BIT && column.size() > 1 ? Kind.TEXT : TypedValues.kind(column);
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
}
