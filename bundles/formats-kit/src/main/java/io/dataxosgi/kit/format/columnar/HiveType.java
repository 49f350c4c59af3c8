package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column to write, or a part of one, with its name.
 *
 * @param size the digits of a decimal, or the characters of a text; 0 for no limit
 * @param scale the digits after the point, of a decimal or of a second
 * @param children an array's element, a map's key and value, or a struct's fields
 */
public record HiveType(String name, Category category, int size, int scale, boolean nullable, List<HiveType> children) {
    public static final int NANO_DIGITS = 9;

    static final int MOST_DIGITS = 38;

    /** For a decimal with no known limits, as in Spark. A value that does not fit is dirty. */
    private static final int USUAL_SCALE = 18;

    /** The kinds of type, by their words. The constants are named as ORC's are. */
    public enum Category {
        BOOLEAN("boolean", Kind.BOOLEAN),
        BYTE("tinyint", Kind.LONG),
        SHORT("smallint", Kind.LONG),
        INT("int", Kind.LONG),
        LONG("bigint", Kind.LONG),
        FLOAT("float", Kind.FLOAT),
        DOUBLE("double", Kind.DOUBLE),
        DECIMAL("decimal", Kind.DECIMAL),
        STRING("string", Kind.TEXT),
        VARCHAR("varchar", Kind.TEXT),
        CHAR("char", Kind.TEXT),
        BINARY("binary", Kind.BYTES),
        DATE("date", Kind.DATE),
        TIMESTAMP("timestamp", Kind.DATE_TIME),
        TIMESTAMP_INSTANT("timestamp with local time zone", Kind.INSTANT),
        LIST("array", Kind.TEXT),
        MAP("map", Kind.TEXT),
        STRUCT("struct", Kind.TEXT);

        private final String word;
        private final Kind kind;

        Category(String word, Kind kind) {
            this.word = word;
            this.kind = kind;
        }

        /** The widest one for values of a kind. */
        public static Category holding(Kind kind) {
            return switch (kind) {
                case BOOLEAN, LONG, FLOAT, DOUBLE, DECIMAL, DATE -> valueOf(kind.name());
                case BYTES -> BINARY;
                case DATE_TIME -> TIMESTAMP;
                case INSTANT -> TIMESTAMP_INSTANT;
                case TEXT, TIME, NULL -> STRING;
            };
        }

        static Category of(String word) {
            return Stream.of(values())
                    .filter(category -> category.word.equals(word))
                    .findFirst()
                    .orElseThrow(IllegalArgumentException::new);
        }

        boolean isPrimitive() {
            return this != LIST && this != MAP && this != STRUCT;
        }
    }

    /** A column with no parts. */
    public HiveType(String name, Category category, int size, int scale, boolean nullable) {
        this(name, category, size, scale, nullable, List.of());
    }

    /** A type with no parts, as Hive has it: one that may be null, with nanoseconds in a timestamp. */
    public static HiveType of(String name, Category category, int size, int scale) {
        boolean timestamp = category == Category.TIMESTAMP || category == Category.TIMESTAMP_INSTANT;
        return new HiveType(name, category, size, timestamp ? NANO_DIGITS : scale, true);
    }

    /** The type for a source's column, given the digits of a second that the format keeps. */
    public static HiveType holding(Schema.Column source, int secondDigits) {
        Category category = Category.holding(source.kind());
        boolean unbounded = source.size() == 0 || source.scale() < 0 || source.scale() > source.size();
        return switch (source.kind()) {
            case DECIMAL ->
                unbounded || source.size() > MOST_DIGITS
                        ? of(
                                source.name(),
                                category,
                                MOST_DIGITS,
                                unbounded ? USUAL_SCALE : Math.min(source.scale(), USUAL_SCALE))
                        : of(source.name(), category, source.size(), source.scale());
            case DATE_TIME, INSTANT -> new HiveType(source.name(), category, 0, secondDigits, true);
            default -> of(source.name(), category, 0, 0);
        };
    }

    /** A writer's {@code column}, which must have passed {@link #validate}. */
    public static List<HiveType> declared(Config config) {
        return config.get(HiveKeys.COLUMN).stream().map(HiveType::parse).toList();
    }

    private static HiveType parse(Config column) {
        return HiveTypeParser.parse(column.get(HiveKeys.NAME), column.get(HiveKeys.TYPE));
    }

    public static void validate(Config config, Validation validation) {
        for (Config column : config.get(HiveKeys.COLUMN)) {
            try {
                parse(column);
            } catch (IllegalArgumentException e) {
                validation.error(
                        column.place(HiveKeys.TYPE),
                        "\"" + column.get(HiveKeys.TYPE)
                                + "\" is no type that can be written; use tinyint, smallint, int, bigint, float, double,"
                                + " decimal(p,s), string, varchar(n), char(n), binary, boolean, date, timestamp, timestamptz, or an array, map or struct of these");
            }
        }
    }

    /** The type of the value at an index of {@link TypedValue#children}. */
    public HiveType child(int index) {
        return children.get(index % children.size());
    }

    /** The kind of its values. Nested ones are JSON. */
    public Kind kind() {
        return category.kind;
    }

    /** The bits of a whole number; 0 for another type. */
    public int bits() {
        return switch (category) {
            case BYTE -> Byte.SIZE;
            case SHORT -> Short.SIZE;
            case INT -> Integer.SIZE;
            case LONG -> Long.SIZE;
            default -> 0;
        };
    }

    /** As a job file spells it. */
    public String word() {
        if (category == Category.DECIMAL) {
            return "decimal(" + size + "," + scale + ")";
        }
        return category.word + (size > 0 ? "(" + size + ")" : "");
    }
}
