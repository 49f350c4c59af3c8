package io.dataxosgi.kit.streamload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spells cells for their columns, and finds those that the server would round or cut without a word. */
final class CellFormatter {
    private static final Pattern TIME_OF_DAY = Pattern.compile("(?s).*\\d[ T]([\\d:.]+).*");
    private static final Pattern NUMBER_OR_TIME =
            Pattern.compile("([-+]?\\d*|\\d{4}-\\d\\d-\\d\\d[ T][\\d:]+)\\.\\d+([eE][-+]?\\d+)?");

    private final List<ColumnType> types;
    private final List<Rounding> roundings;

    CellFormatter(List<String> names, List<ColumnType> types, Context context) {
        this.types = types;
        roundings = IntStream.range(0, names.size())
                .mapToObj(index -> context.rounding(index, names.get(index)))
                .toList();
    }

    /** The text of a cell that is not null. */
    byte[] text(Row row, int column) {
        ColumnType type = types.get(column);
        byte[] text = spelled(row, column, type.kind());
        if (!type.told()) {
            checkUntold(row, column, text);
            return text;
        }
        switch (type.kind()) {
            case LONG, DECIMAL -> {
                if (fractionDigits(text) > type.scale() || hasExponent(text)) {
                    return rounded(row, column, type.scale());
                }
            }
            case DATE_TIME -> {
                if (fractionDigits(text) > Math.max(0, type.scale())) {
                    String change = type.scale() < 0
                            ? " may lose its fraction, as the column's digits are known only through jdbcUrl"
                            : " has more than " + type.scale() + " digits of a second";
                    roundings.get(column).round(row, new String(text, UTF_8) + change);
                }
            }
            case DATE -> {
                if (row.kind(column) != Kind.DATE && hasTimeOfDay(text)) {
                    roundings.get(column).round(row, new String(text, UTF_8) + " would lose its time of day");
                }
            }
            default -> {}
        }
        return text;
    }

    private void checkUntold(Row row, int column, byte[] text) {
        if (fractionDigits(text) > 0
                && NUMBER_OR_TIME.matcher(new String(text, UTF_8)).matches()) {
            String change = " may lose its fraction, as the server tells the column's type only through jdbcUrl,"
                    + " or to a user who may select";
            roundings.get(column).round(row, new String(text, UTF_8) + change);
        }
    }

    private static byte[] spelled(Row row, int column, Kind target) {
        Kind kind = row.kind(column);
        boolean textual = target == Kind.TEXT || target == Kind.BYTES;
        // As in DataX, the bytes of a MySQL bit column are its number.
        if (kind == Kind.BYTES
                && !textual
                && row.bytes(column).length() > 0
                && row.bytes(column).length() <= Long.BYTES) {
            return new BigInteger(1, row.asBytes(column)).toString().getBytes(UTF_8);
        }
        if (target == Kind.BOOLEAN) {
            return new byte[] {(byte) (row.asBoolean(column) ? '1' : '0')};
        }
        Slice text = row.literal(
                column,
                switch (kind) {
                    case BOOLEAN -> Kind.LONG;
                    case INSTANT -> textual ? Kind.TEXT : Kind.DATE_TIME;
                    case BYTES -> Kind.TEXT;
                    default -> kind;
                });
        return Arrays.copyOfRange(text.array(), text.offset(), text.offset() + text.length());
    }

    private byte[] rounded(Row row, int column, int scale) {
        BigDecimal number = row.asDecimal(column);
        if (Math.abs(number.scale()) > 1000) {
            throw new DataException("out of range", number + " fits no decimal");
        }
        BigDecimal kept = number.setScale(scale, RoundingMode.HALF_UP);
        if (Rounding.changes(row.kind(column), number, kept)) {
            roundings.get(column).round(row, number + " has more than " + scale + " digits after the point");
        }
        return kept.toPlainString().getBytes(UTF_8);
    }

    /** Without the zeros at their end. */
    private static int fractionDigits(byte[] text) {
        int point = 0;
        while (point < text.length && text[point] != '.') {
            point++;
        }
        int digits = 0;
        for (int at = point + 1; at < text.length && text[at] >= '0' && text[at] <= '9'; at++) {
            digits = text[at] == '0' ? digits : at - point;
        }
        return digits;
    }

    private static boolean hasExponent(byte[] text) {
        for (int at = 1; at < text.length - 1; at++) {
            if (text[at] == 'e' || text[at] == 'E') {
                return true;
            }
        }
        return false;
    }

    private static boolean hasTimeOfDay(byte[] text) {
        Matcher time = TIME_OF_DAY.matcher(new String(text, UTF_8));
        return time.matches() && !time.group(1).matches("[0:.]+");
    }
}
