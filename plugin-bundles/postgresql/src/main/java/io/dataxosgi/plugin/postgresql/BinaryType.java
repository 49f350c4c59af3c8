package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Column;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that we read and write in the binary form of COPY, which spares the server their text. */
enum BinaryType {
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
    BYTEA(0, "bytea");

    /** PostgreSQL counts from 2000, and Java from 1970. */
    static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

    static final long SECONDS_PER_DAY = 86_400;
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long FIRST_DAY_AD = LocalDate.of(1, 1, 1).toEpochDay();

    private final int width;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    BinaryType(int width, String... names) {
        this.width = width;
        this.names = List.of(names);
    }

    /** Empty if a column has another type. A stream has one form for all its columns. */
    static Optional<List<BinaryType>> of(List<Column> columns) {
        List<BinaryType> types = columns.stream()
                .flatMap(column -> Stream.of(values()).filter(type -> type.names.contains(column.type())))
                .toList();
        return types.size() == columns.size() ? Optional.of(types) : Optional.empty();
    }

    /** Names rows of these types, without their count of cells, as a {@code RowCodec} does. */
    static String format(List<BinaryType> types) {
        return "postgresql-binary " + types;
    }

    /** The bytes of each value, or 0 if that varies. */
    int width() {
        return width;
    }
}
