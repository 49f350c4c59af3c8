package io.dataxosgi.plugin.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigInteger;
import java.util.function.Consumer;

/** Oracle's types for other databases' columns, and the other way round. */
final class OracleTableTypes implements TableDdl {
    private static final int MOST_DIGITS = 38;
    private static final int LONG_DIGITS = 18;
    private static final int LONGEST_NAME = 128;
    private static final int LONGEST_RAW = 2000;

    /** A VARCHAR2 has 4,000 bytes, and a character takes up to four. */
    private static final int LONGEST_VARCHAR = 1000;

    private static final int USUAL_KEY = 255;

    /** Marks a VARCHAR2 of Oracle's own, whose values are known to fit those bytes. */
    private static final String VARCHAR2 = "varchar2";

    static Schema.Column portable(Column column) {
        Kind kind = OracleMappings.kind(OracleMappings.supported(column));
        int size = column.size();
        int scale = column.scale();
        switch (kind) {
            case LONG -> {
                if (TypedValues.bits(column) > 0) {
                    size = TypedValues.bits(column);
                } else if (size > LONG_DIGITS) {
                    kind = Kind.DECIMAL;
                } else {
                    size = BigInteger.TEN.pow(size).bitLength() + 1;
                }
            }
            case DECIMAL -> {
                // The scale may be negative, or greater than the precision.
                size = OracleMappings.isFixed(column) ? Math.max(size - Math.min(0, scale), scale) : 0;
                scale = size == 0 ? -1 : Math.max(0, scale);
            }
            case TEXT, BYTES ->
                size = OracleMappings.isLob(column) || !column.type().matches(".*(char|raw|binary).*") ? 0 : size;
            default -> {
                size = 0;
                scale = OracleMappings.isDate(column) ? 0 : scale;
            }
        }
        String type = column.type().equals("char") ? "bpchar" : column.type();
        return new Schema.Column(column.name(), kind, size, scale, column.nullable(), type);
    }

    @Override
    public String of(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        return switch (column.kind()) {
            case BOOLEAN -> "NUMBER(1)";
            case LONG ->
                "NUMBER("
                        + BigInteger.TWO
                                .pow(size == 0 ? Long.SIZE - 1 : size - 1)
                                .toString()
                                .length() + ")";
            case FLOAT -> "BINARY_FLOAT";
            case DOUBLE -> "BINARY_DOUBLE";
            case DECIMAL -> decimal(column, narrowing);
            case BYTES ->
                size > 0 && size <= LONGEST_RAW
                        ? "RAW(" + size + ")"
                        : unbounded("BLOB", "RAW(" + USUAL_KEY + ")", key, narrowing);
            case DATE -> "DATE";
            // Oracle has no time of day.
            case TIME -> "VARCHAR2(32)";
            case DATE_TIME -> column.scale() == 0 ? "DATE" : timestamp(column);
            // A key may not have a zone of its own.
            case INSTANT -> timestamp(column) + (key ? " WITH LOCAL TIME ZONE" : " WITH TIME ZONE");
            case TEXT, NULL -> text(column, key, narrowing);
        };
    }

    @Override
    public boolean keeps(String name) {
        return name.getBytes(UTF_8).length <= LONGEST_NAME;
    }

    private static String timestamp(Schema.Column column) {
        return "TIMESTAMP(" + (column.scale() < 0 ? 9 : column.scale()) + ")";
    }

    private static String decimal(Schema.Column column, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= MOST_DIGITS) {
            return "NUMBER(" + column.size() + "," + column.scale() + ")";
        }
        if (!column.type().equals("number")) {
            narrowing.accept("values with more than 38 digits may be dirty");
        }
        return "NUMBER";
    }

    private static String text(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.type().equals("uuid") ? 36 : column.size();
        int longest = column.type().equals(VARCHAR2) ? 4 * LONGEST_VARCHAR : LONGEST_VARCHAR;
        return size > 0 && size <= longest
                ? "VARCHAR2(" + size + " CHAR)"
                : unbounded("CLOB", "VARCHAR2(" + USUAL_KEY + " CHAR)", key, narrowing);
    }

    private static String unbounded(String lob, String asKey, boolean key, Consumer<String> narrowing) {
        if (key) {
            narrowing.accept("a key needs a length, so longer values are dirty");
        }
        return key ? asKey : lob;
    }
}
