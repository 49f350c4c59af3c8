package io.dataxosgi.kit.streamload;

import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.Kind;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a column keeps. Even a strict load rounds what has more digits.
 *
 * @param kind {@code NULL} if the type is not known
 * @param scale the digits after the point; -1 if they are not known
 * @param told false if the server tells no types, so that any column may keep too few digits
 */
record ColumnType(Kind kind, int scale, boolean told) {
    static final ColumnType UNKNOWN = new ColumnType(Kind.NULL, -1);
    static final ColumnType UNTOLD = new ColumnType(Kind.NULL, -1, false);
    private static final Pattern SPELLING = Pattern.compile("(?s)([a-z]+)\\w*(?:\\((\\d+)(?:, ?(\\d+))?\\))?.*");

    ColumnType(Kind kind, int scale) {
        this(kind, scale, true);
    }

    /**
     * Reads a type as the servers spell it.
     *
     * @param secondDigits those of a DATETIME that names none
     */
    static ColumnType of(String type, int secondDigits) {
        Matcher parts = SPELLING.matcher(type.toLowerCase(Locale.ROOT));
        return switch (parts.matches() ? parts.group(1) : "") {
            case "tinyint", "smallint", "int", "bigint", "largeint" -> new ColumnType(Kind.LONG, 0);
            case "decimal", "decimalv" ->
                new ColumnType(Kind.DECIMAL, parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
            case "boolean" -> new ColumnType(Kind.BOOLEAN, 0);
            case "float", "double" -> new ColumnType(Kind.DOUBLE, -1);
            case "date", "datev" -> new ColumnType(Kind.DATE, 0);
            case "datetime", "datetimev" ->
                new ColumnType(
                        Kind.DATE_TIME, parts.group(2) == null ? secondDigits : Integer.parseInt(parts.group(2)));
            case "char", "varchar", "string", "text" -> new ColumnType(Kind.TEXT, -1);
            case "binary", "varbinary" -> new ColumnType(Kind.BYTES, -1);
            default -> UNKNOWN;
        };
    }

    static ColumnType of(State state) {
        return new ColumnType(Kind.valueOf(state.text("kind")), (int) state.number("scale"), !state.has("untold"));
    }

    State state() {
        State state = State.EMPTY.with("kind", kind.name()).with("scale", scale);
        return told ? state : state.with("untold", true);
    }
}
