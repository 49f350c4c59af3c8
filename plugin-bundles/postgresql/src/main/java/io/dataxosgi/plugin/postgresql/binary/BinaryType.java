package io.dataxosgi.plugin.postgresql.binary;

import io.dataxosgi.kit.jdbc.catalog.Column;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types that we read and write in the binary form of COPY, which spares the server their text. */
public enum BinaryType {
    BOOL(1, "bool"),
    INT2(2, "int2", "smallserial"),
    INT4(4, "int4", "serial"),
    INT8(8, "int8", "bigserial"),
    FLOAT4(4, "float4"),
    FLOAT8(8, "float8"),
    NUMERIC(0, "numeric"),
    DATE(4, "date"),
    TIME(8, "time"),
    TIMESTAMP(8, "timestamp"),
    TIMESTAMPTZ(8, "timestamptz"),
    TEXT(0, "text", "varchar", "bpchar", "json"),
    JSONB(0, "jsonb"),
    UUID(16, "uuid"),
    BYTEA(0, "bytea"),
    // An array names the type of its elements, so text and varchar differ here.
    BOOL_ARRAY(BOOL, "_bool"),
    INT2_ARRAY(INT2, "_int2"),
    INT4_ARRAY(INT4, "_int4"),
    INT8_ARRAY(INT8, "_int8"),
    UUID_ARRAY(UUID, "_uuid"),
    TEXT_ARRAY(TEXT, "_text"),
    VARCHAR_ARRAY(TEXT, "_varchar");

    /** PostgreSQL counts from 2000, and Java from 1970. */
    static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

    static final long SECONDS_PER_DAY = 86_400;
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long FIRST_DAY_AD = LocalDate.of(1, 1, 1).toEpochDay();

    private final int width;
    private final @Nullable BinaryType element;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    BinaryType(int width, String... names) {
        this.width = width;
        this.names = List.of(names);
        element = null;
    }

    BinaryType(BinaryType element, String name) {
        width = 0;
        names = List.of(name);
        this.element = element;
    }

    /** Empty if a column has another type. A stream has one form for all its columns. */
    public static Optional<List<BinaryType>> of(List<Column> columns) {
        List<BinaryType> types =
                columns.stream().flatMap(column -> of(column).stream()).toList();
        return types.size() == columns.size() ? Optional.of(types) : Optional.empty();
    }

    /** The driver calls an enum, whose binary form is its label, a varchar of another name. */
    private static Optional<BinaryType> of(Column column) {
        if (column.jdbcType() == Types.VARCHAR && !column.type().equals("name")) {
            return Optional.of(TEXT);
        }
        for (BinaryType type : values()) {
            if (type.names.contains(column.type())) {
                return type == VARCHAR_ARRAY && column.size() > 0 ? Optional.empty() : Optional.of(type);
            }
        }
        return Optional.empty();
    }

    /** Null unless it is an array. */
    @Nullable
    BinaryType element() {
        return element;
    }

    /** Names rows of these types, without their count of cells, as a {@code RowCodec} does. */
    static String format(List<BinaryType> types) {
        return "postgresql-binary " + types;
    }

    /** The bytes of each value, or 0 if that varies. */
    public int width() {
        return width;
    }
}
