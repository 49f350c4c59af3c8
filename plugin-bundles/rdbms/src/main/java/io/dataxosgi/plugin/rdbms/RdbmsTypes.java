package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.TextLength;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.Types;
import java.util.Set;

/** JDBC's types. Whatever has no kind of its own travels as the driver's text. */
final class RdbmsTypes {
    /** The scale that Oracle's driver gives a number whose point is not fixed. */
    private static final int ORACLE_FLOATING = -127;

    private RdbmsTypes() {}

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

    /** Claims only what the readers of other databases need to know, and that every driver reports alike. */
    static Schema.Column portable(Column column, Vendor vendor) {
        boolean padded = (column.jdbcType() == Types.CHAR || column.jdbcType() == Types.NCHAR)
                && vendor != Vendor.MYSQL
                && vendor.hasTypedColumns();
        String type = column.type().equals("bit") && column.size() > 1 ? "bit(" + column.size() + ")" : column.type();
        return new Schema.Column(
                column.name(),
                kind(column),
                padded ? column.size() : 0,
                -1,
                column.nullable(),
                padded ? "bpchar" : type);
    }

    /** A driver that reports too narrow a column makes rows dirty, which is the safe mistake. */
    static Schema.Column declared(Column column, Vendor vendor) {
        Kind kind = kind(column);
        int size = switch (kind) {
            case LONG -> column.type().contains("unsigned") ? 0 : TypedValues.bits(column);
            case DECIMAL -> column.type().matches("(dec)?float") ? 0 : column.size();
            case TEXT -> isCharacter(column) ? column.size() : 0;
            case BYTES -> column.size();
            default -> 0;
        };
        int scale = column.scale();
        if (vendor == Vendor.MYSQL && (kind == Kind.TIME || kind == Kind.DATE_TIME)) {
            // Connector/J tells the digits of a second only by the length of the whole text.
            scale = Math.max(
                    scale, column.size() - (kind == Kind.TIME ? "-838:59:59." : "2000-01-01 00:00:00.").length());
        }
        return vendor.hasTypedColumns()
                ? new Schema.Column(column.name(), kind, size, scale, column.nullable(), column.type())
                : new Schema.Column(column.name(), Kind.TEXT);
    }

    static Capacity capacity(Column column, Vendor vendor) {
        if (!vendor.hasTypedColumns()) {
            return column.type().matches("(?!.*int).*(char|clob|text|blob).*")
                    ? Capacity.ANY
                    : column.type().matches(".*(real|floa|doub).*") ? LongOrDouble.REAL : new LongOrDouble();
        }
        Schema.Column declared = declared(column, vendor);
        if (declared.kind() == Kind.DECIMAL && declared.size() > 0 && column.scale() != ORACLE_FLOATING) {
            return new DecimalPlaces(column.scale());
        }
        if (vendor == Vendor.MYSQL && column.jdbcType() == Types.CHAR) {
            return new TextLength(column.size(), TextLength.Unit.CHARACTER, true, false);
        }
        return Capacity.of(declared);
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
