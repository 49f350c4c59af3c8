package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.function.Consumer;

/** SQLite's types for other databases' columns. It enforces no length, so its own columns have none to tell of. */
final class SqliteTableTypes implements TableDdl {
    /** A double keeps this many digits of any number. A longer one needs a column without a type, which takes it as text. */
    private static final int SAFE_DIGITS = 15;

    private static final String NUMERIC = "sqlite numeric";
    private static final String UNTYPED = "sqlite untyped";

    /** Marks the columns whose numbers would turn into text in another SQLite table. */
    static Schema.Column portable(Column column) {
        Kind kind = SqliteTypes.kind(column.type());
        boolean untyped = column.type().isEmpty() || column.type().equals("any");
        String type = untyped ? UNTYPED : kind == Kind.DECIMAL ? NUMERIC : column.type();
        return new Schema.Column(column.name(), kind, 0, -1, column.nullable(), type);
    }

    @Override
    public String of(Schema.Column column, boolean key, Consumer<String> narrowing) {
        return switch (column.type()) {
            case NUMERIC -> "NUMERIC";
            case UNTYPED -> "";
            default -> ofKind(column);
        };
    }

    private static String ofKind(Schema.Column column) {
        int size = column.size();
        return switch (column.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case LONG -> size > Long.SIZE ? "" : "INTEGER";
            case FLOAT, DOUBLE -> "REAL";
            case DECIMAL -> size > 0 && size <= SAFE_DIGITS ? "DECIMAL(" + size + "," + column.scale() + ")" : "";
            case BYTES -> "BLOB";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case DATE_TIME -> "TIMESTAMP";
            case INSTANT -> "TIMESTAMPTZ";
            case TEXT, NULL -> size == 0 ? "TEXT" : "VARCHAR(" + size + ")";
        };
    }
}
