package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import org.jspecify.annotations.Nullable;

/**
 * A column of texts of a limited length. A database refuses a longer one, unless all that is over is white space.
 *
 * @param dropsBlanks whether the blanks at the end are lost even where they fit
 * @param padded whether those blanks are no part of the values
 */
public record TextLength(long size, Unit unit, boolean dropsBlanks, boolean padded) implements Capacity {
    /** What the size counts. */
    public enum Unit {
        CHARACTER,
        UTF_16,
        BYTE
    }

    public TextLength(long size, Unit unit) {
        this(size, unit, false, false);
    }

    @Override
    public Capacity forPaddedTexts() {
        return new TextLength(size, unit, dropsBlanks, true);
    }

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        if (kind != Kind.TEXT && kind != Kind.BYTES) {
            return null;
        }
        Slice text = row.text(column);
        int length = text.length();
        boolean mayBeCut = length > size || (dropsBlanks && length > 0);
        return mayBeCut && (text.array()[text.offset() + length - 1] & 0xff) <= ' ' ? loss(row.asString(column)) : null;
    }

    @Override
    public @Nullable String loss(String text) {
        int end = text.length();
        while (padded && end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        String value = text.substring(0, end);
        if (length(value.stripTrailing()) > size) {
            return null;
        }
        return length(value) > size || (dropsBlanks && value.endsWith(" "))
                ? Capacity.quoted(text) + " would lose white space at its end"
                : null;
    }

    private int length(String text) {
        return switch (unit) {
            case CHARACTER -> text.codePointCount(0, text.length());
            case UTF_16 -> text.length();
            case BYTE -> text.getBytes(UTF_8).length;
        };
    }
}
