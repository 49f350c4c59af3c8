package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The keys of a reader that are alike in every format, above all those that list its columns. */
public final class ColumnKeys {
    /** The most fields in a row. */
    public static final int MOST_FIELDS = 100_000;

    public static final Parameter<String> NAME = Parameter.text(
            "name", "The field's name in the header, in any case. Beside index or value, it is only a label.");
    public static final Parameter<Integer> INDEX =
            Parameter.integer("index", "The field's position, counted from 0.", 0, MOST_FIELDS - 1);
    public static final Parameter<String> VALUE = Parameter.text("value", "A constant.");
    public static final Parameter<String> TYPE = Parameter.choice(
                    "type",
                    "The type to convert to. A double keeps every digit, and a real is binary. A localDate has no time, an instant has an offset, and bytes are in base64 or as \\x6f6b.",
                    "string",
                    "long",
                    "double",
                    "boolean",
                    "date",
                    "localDate",
                    "instant",
                    "bytes",
                    "real",
                    "json")
            .orElse("string");
    public static final Parameter<String> FORMAT =
            Parameter.text("format", "The pattern of a date, such as dd/MM/yyyy. ISO dates need none.");
    public static final Parameter<Integer> SIZE = Parameter.integer(
                    "size", "For createTable: the most characters or digits.", 0, Integer.MAX_VALUE)
            .orElse(0);
    public static final Parameter<Integer> SCALE = Parameter.integer(
                    "scale", "For createTable: the digits after the point.", 0, 1000)
            .orElse(0);
    public static final Parameter<String> DECIMAL_SEPARATOR = Parameter.text(
                    "decimalSeparator", "The character before the fraction of a number.")
            .orElse(".");
    public static final Parameter<String> OWN_DECIMAL =
            Parameter.text("decimalSeparator", "The character before the fraction, in this column.");
    public static final Parameter<String> GROUPING_SEPARATOR =
            Parameter.text("groupingSeparator", "The character between the thousands of a number.");
    public static final Parameter<List<Config>> COLUMN =
            column("The columns to read, or [\"*\"] for every field as text.", NAME);

    public static final Parameter<Boolean> BY_NAME = Parameter.flag(
                    "supportAddMiddleColumn",
                    "Whether a name that a file lacks reads as null. In a file with types, a column's name then outranks its index.")
            .orElse(false);
    public static final Parameter<Boolean> BY_POSITION = Parameter.flag(
                    "columnsByPosition",
                    "Whether an index, or *, may meet different names in different files, as after a column was renamed.")
            .orElse(false);
    public static final Parameter<Integer> MAX_EXPANSION = Parameter.integer(
                    "maxExpansion",
                    "How many times its size a compressed file may expand to, once that is over 100 MB.",
                    1,
                    Integer.MAX_VALUE)
            .changeable()
            .orElse(250);

    private ColumnKeys() {}

    /** Declares {@code column} in the words of a format. */
    static Parameter<List<Config>> column(String description, Parameter<String> name) {
        return Parameter.objectOrScalar(
                        "column",
                        description,
                        name,
                        INDEX,
                        VALUE,
                        TYPE,
                        FORMAT,
                        OWN_DECIMAL,
                        GROUPING_SEPARATOR,
                        SIZE,
                        SCALE)
                .list()
                .orElse(List.of());
    }
}
