package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** PostgreSQL's types for other databases' columns, and the other way round. */
final class PostgresqlTableTypes implements TableDdl {
    private static final int LONGEST_NAME = 63;
    private static final int LONGEST_VARCHAR = 10_485_760;
    private static final int MOST_DIGITS = 1000;
    /** Those that travel as text, and that a source with the same word for them means the same by. */
    private static final Pattern OWN = Pattern.compile(
            "uuid|jsonb?|inet|cidr|macaddr8?|interval|timetz|varbit|_(bool|int[248]|float[48]|numeric|text|varchar|uuid|date|timestamp(tz)?|jsonb?)");

    static Schema.Column portable(Column column) {
        Kind kind = PostgresqlTypes.kind(column);
        int size = switch (column.type()) {
            case "int2", "smallserial" -> Short.SIZE;
            case "int4", "serial" -> Integer.SIZE;
            case "int8", "bigserial", "oid" -> Long.SIZE;
            case "varchar", "bpchar", "money" -> column.size();
            case "numeric" -> column.scale() >= 0 && column.scale() <= column.size() ? column.size() : 0;
            default -> 0;
        };
        String type = column.type().equals("bit") && column.size() > 1 ? "bit(" + column.size() + ")" : column.type();
        return new Schema.Column(column.name(), kind, size, column.scale(), column.nullable(), type);
    }

    @Override
    public String of(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        if (TableDdl.bits(column) > 0) {
            return column.type();
        }
        if (column.type().equals("mysql time")) {
            // It may be negative, or longer than a day.
            return "interval";
        }
        if (TableDdl.isPadded(column) && size <= LONGEST_VARCHAR) {
            return "char(" + size + ")";
        }
        return switch (column.kind()) {
            case BOOLEAN -> "boolean";
            case LONG -> integer(size);
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DECIMAL ->
                size == 0 || size > MOST_DIGITS ? "numeric" : "numeric(" + size + "," + column.scale() + ")";
            case BYTES -> "bytea";
            case DATE -> "date";
            case TIME -> "time(" + TableDdl.secondDigits(column, narrowing) + ")";
            case DATE_TIME -> "timestamp(" + TableDdl.secondDigits(column, narrowing) + ")";
            case INSTANT -> "timestamptz(" + TableDdl.secondDigits(column, narrowing) + ")";
            case TEXT, NULL -> OWN.matcher(column.type()).matches() ? column.type() : text(size);
        };
    }

    private static String integer(int bits) {
        if (bits > Long.SIZE) {
            return "numeric(20)";
        }
        return bits == 0 || bits > Integer.SIZE ? "bigint" : bits > Short.SIZE ? "integer" : "smallint";
    }

    private static String text(int size) {
        return size == 0 || size > LONGEST_VARCHAR ? "text" : "varchar(" + size + ")";
    }

    @Override
    public boolean keeps(String name) {
        return name.getBytes(UTF_8).length <= LONGEST_NAME;
    }
}
