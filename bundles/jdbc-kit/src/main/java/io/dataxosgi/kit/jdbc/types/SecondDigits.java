package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column of times that keeps so many digits of a second. */
public final class SecondDigits implements Capacity {
    private static final Pattern FRACTION = Pattern.compile(":\\d\\d[.,](\\d*[1-9])");
    private static final int NANO_DIGITS = 9;
    private static final int DAY_LENGTH = "2000-01-01".length();
    private static final int SECOND_LENGTH = "2000-01-01 00:00:00".length();

    private final int digits;
    private final int step;

    public SecondDigits(int digits) {
        this.digits = digits;
        step = (int) Math.pow(10, Math.max(0, NANO_DIGITS - digits));
    }

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        if (kind == Kind.TEXT) {
            return surelyFits(row.text(column)) ? null : lossOfText(row, column);
        }
        long nanos = switch (kind) {
            case TIME -> row.nanoOfDay(column);
            case DATE_TIME, INSTANT, LONG -> row.nano(column);
            default -> 0;
        };
        return nanos % step == 0 ? null : change(Encoders.literalText(row, column, kind));
    }

    @Override
    public @Nullable String loss(String text) {
        Matcher fraction = FRACTION.matcher(text);
        return fraction.find() && fraction.group(1).length() > digits ? change(text) : null;
    }

    /** A text that the engine cannot read, such as 30:15:00.5, may still reach the database. */
    private @Nullable String lossOfText(Row row, int column) {
        try {
            return row.nano(column) % step == 0 ? null : change(row.asString(column));
        } catch (DataException e) {
            return loss(row.asString(column));
        }
    }

    /** Spares the usual forms a second parsing. */
    private boolean surelyFits(Slice text) {
        byte[] bytes = text.array();
        int start = text.offset();
        int length = text.length();
        if (length < SECOND_LENGTH) {
            return length == DAY_LENGTH && bytes[start + 4] == '-' && bytes[start + 7] == '-';
        }
        if (bytes[start + 4] != '-' || bytes[start + 13] != ':' || bytes[start + 16] != ':') {
            return false;
        }
        int end = SECOND_LENGTH;
        if (end < length && bytes[start + end] == '.') {
            do {
                end++;
            } while (end < length
                    && bytes[start + end] >= '0'
                    && bytes[start + end] <= (end - SECOND_LENGTH > digits ? '0' : '9'));
        }
        return end == length || bytes[start + end] == 'Z' || bytes[start + end] == '+' || bytes[start + end] == '-';
    }

    private String change(String text) {
        return Capacity.quoted(text)
                + (digits == 0
                        ? " would lose its fraction of a second"
                        : " has more than " + digits + " digits of a second");
    }
}
