package io.dataxosgi.plugin.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.Getter;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.sql.PreparedStatement;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** SQLite types each value, not each column: a declared type is only a leaning, which it calls affinity. */
final class SqliteTypes extends TypeMappings {

    /** A double keeps this many digits of any number. A longer one needs a column without a type, which takes it as text. */
    private static final int SAFE_DIGITS = 15;

    private static final String NUMERIC = "sqlite numeric";
    private static final String UNTYPED = "sqlite untyped";
    private static final Capacity NUMBERS = new LongOrDouble();

    /** It enforces no length, so there is none to tell of. The names mark what would turn into text in another SQLite table. */
    @Override
    public ColumnMapping of(Column column) {
        Kind kind = kind(column.type());
        boolean untyped = column.type().isEmpty() || column.type().equals("any");
        return ColumnMapping.typed(column, kind)
                .describedAs(kind, 0, -1, untyped ? UNTYPED : kind == Kind.DECIMAL ? NUMERIC : column.type())
                .readBy((session, options) -> getter(column, session, options))
                .encodedFor(context -> encoder(column))
                .boundBy(PreparedStatement::setObject)
                .keeping(capacity(column));
    }

    @Override
    public boolean hasStrictTypes() {
        return false;
    }

    @Override
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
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

    /** Follows SQLite's rules for affinity, then tells apart the names that it counts as numeric. */
    private static Kind kind(String type) {
        if (type.contains("int")) {
            return Kind.LONG;
        }
        if (isText(type) || type.isEmpty() || type.equals("any")) {
            return Kind.TEXT;
        }
        if (type.contains("blob")) {
            return Kind.BYTES;
        }
        if (type.contains("real") || type.contains("floa") || type.contains("doub")) {
            return Kind.DOUBLE;
        }
        return switch (type.replaceFirst("[\\s(].*", "")) {
            case "bool", "boolean" -> Kind.BOOLEAN;
            case "date" -> Kind.DATE;
            case "time" -> Kind.TIME;
            case "datetime", "timestamp" -> Kind.DATE_TIME;
            case "timestamptz" -> Kind.INSTANT;
            case "numeric", "decimal", "number" -> Kind.DECIMAL;
            default -> Kind.TEXT;
        };
    }

    static boolean isTemporal(Column column) {
        Kind kind = kind(column.type());
        return kind == Kind.DATE || kind == Kind.TIME || kind == Kind.DATE_TIME || kind == Kind.INSTANT;
    }

    /** Reads each value as it is stored, but for a number that stands for a date. Only SQLite takes that as it is. */
    private static Getter getter(Column column, Session session, ReadOptions options) {
        Optional<DateUnit> unit = session.config().find(DateUnit.PARAMETER).map(DateUnit::new);
        Getter strictText = Getter.raw(Decoder.text(options.encoding().orElse(UTF_8)));
        boolean dates = isTemporal(column) && (unit.isPresent() || !options.sameProduct());
        Kind kind = kind(column.type());
        // A day is the same in every zone.
        boolean zoned = kind == Kind.INSTANT
                || (kind == Kind.DATE_TIME && session.context().namedZone().isPresent());
        return (row, index, out) -> {
            Object value = row.getObject(index);
            // The driver puts U+FFFD in the place of bytes that are not UTF-8.
            if (value instanceof String text && (options.encoding().isPresent() || text.indexOf('\uFFFD') >= 0)) {
                strictText.add(row, index, out);
            } else if (dates && value instanceof Number number) {
                Object date =
                        unit.orElseThrow(() -> DateUnit.unknown(column, number)).read(number, zoned);
                boolean day = kind == Kind.DATE
                        && date instanceof LocalDateTime at
                        && at.toLocalTime().equals(LocalTime.MIDNIGHT);
                out.add(day ? ((LocalDateTime) date).toLocalDate() : date);
            } else {
                out.add(value);
            }
        };
    }

    private static Encoder encoder(Column target) {
        String type = target.type();
        Kind declared = kind(type);
        if (declared == Kind.TEXT && isText(type)) {
            return Encoders::textOrBytes;
        }
        boolean numeric = isNumeric(type);
        boolean temporal = isTemporal(target);
        return (row, column, out) -> {
            Kind kind = row.kind(column);
            switch (kind) {
                case BOOLEAN, LONG -> out.putNumber(row.asLong(column));
                case FLOAT, DOUBLE -> putDouble(row.asDouble(column), out);
                case BYTES -> Encoders.bytes(row, column, out);
                case DECIMAL, TEXT -> putText(row.asString(column), kind, numeric, out);
                default -> putDate(row, column, temporal ? declared : Kind.TEXT, out);
            }
        };
    }

    /** A type that SQLite does not know, such as {@code uuid} or {@code string}, is numeric too: 007 becomes 7. */
    private static Capacity capacity(Column target) {
        String type = target.type();
        if (!isNumeric(type)) {
            return Capacity.ANY;
        }
        return switch (kind(type)) {
            case DOUBLE -> LongOrDouble.REAL;
            case TEXT ->
                new Capacity() {
                    @Override
                    public @Nullable String loss(Row row, int column, Kind kind) {
                        return kind == Kind.TEXT ? loss(row.asString(column)) : NUMBERS.loss(row, column, kind);
                    }

                    @Override
                    public @Nullable String loss(String text) {
                        return LongOrDouble.isNumber(text) ? lossOfSpelling(text) : null;
                    }
                };
            default -> NUMBERS;
        };
    }

    private static @Nullable String lossOfSpelling(String text) {
        boolean kept = LongOrDouble.exact(text)
                .filter(number -> number.toString().equals(text))
                .isPresent();
        return kept
                ? null
                : "SQLite would make a number of " + Capacity.quoted(text) + ", which a TEXT column would keep";
    }

    private static void putDouble(double value, CellSink out) {
        if (Double.isNaN(value)) {
            // As a number, SQLite would store NULL.
            out.putText("NaN");
        } else {
            out.putNumber(value);
        }
    }

    /** A column without a type gets a decimal as a number where that keeps all of its digits. */
    private static void putText(String text, Kind kind, boolean numeric, CellSink out) {
        if (numeric) {
            LongOrDouble.put(text, out);
        } else if (kind == Kind.DECIMAL) {
            LongOrDouble.exact(text).ifPresentOrElse(out::putNumber, () -> out.putText(text));
        } else {
            out.putText(text);
        }
    }

    private static void putDate(Row row, int column, Kind as, CellSink out) {
        if (as == Kind.INSTANT) {
            out.putText(Encoders.literalText(row, column, as) + "+00:00");
        } else {
            out.putText(row.literal(column, as));
        }
    }

    private static boolean isNumeric(String type) {
        Kind kind = kind(type);
        return !(type.isEmpty() || type.equals("any") || kind == Kind.BYTES || (kind == Kind.TEXT && isText(type)));
    }

    private static boolean isText(String type) {
        return type.contains("char") || type.contains("clob") || type.contains("text");
    }
}
