package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An {@code interval}, which drops what is finer than its last field and its digits of a second. */
final class IntervalCapacity implements Capacity {
    /** The modifier's bit for each field, from the second to the year. */
    private static final int[] FIELD_BITS = {12, 11, 10, 3, 1, 2};

    private static final int MICRO_DIGITS = 6;

    /** As the server writes it. The groups are the fields from the month to the second. */
    private static final Pattern USUAL = Pattern.compile("(?:[-+]?\\d+ years? ?)?(?:[-+]?(\\d+) mon(?:th)?s? ?)?"
            + "(?:[-+]?(\\d+) days? ?)?(?:[-+]?(\\d+):(\\d\\d):(\\d\\d(?:\\.\\d+)?))?");

    private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");
    private static final Pattern SMALL_UNIT = Pattern.compile("(?i)\\d\\s*(mi[lc]|[mu]s)");

    /** The server passes over punctuation that it does not know. */
    private static final Pattern IGNORED = Pattern.compile("[^-+@:.,\\w\\s]");

    private final int digits;
    private final int droppedFields;

    IntervalCapacity(int modifier) {
        digits = Math.min(MICRO_DIGITS, modifier & 0xffff);
        int dropped = 0;
        while (dropped < FIELD_BITS.length - 1 && (modifier >> (16 + FIELD_BITS[dropped]) & 1) == 0) {
            dropped++;
        }
        droppedFields = dropped;
    }

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        return loss(Encoders.literalText(row, column, kind == Kind.BYTES ? Kind.TEXT : kind));
    }

    @Override
    public @Nullable String loss(String text) {
        boolean fits = FRACTION.matcher(text)
                        .results()
                        .allMatch(found -> found.group(1).length() <= digits)
                && (digits == MICRO_DIGITS || !SMALL_UNIT.matcher(text).find())
                && !IGNORED.matcher(text).find()
                && (droppedFields == 0 || keepsFields(text));
        return fits ? null : Capacity.quoted(text) + " may have parts that its column's intervals drop";
    }

    /** In any other notation, it takes the server to tell which fields a value has. */
    private boolean keepsFields(String text) {
        Matcher fields = USUAL.matcher(text);
        return fields.matches()
                && IntStream.range(0, droppedFields)
                        .mapToObj(field -> fields.group(fields.groupCount() - field))
                        .allMatch(value -> value == null || value.matches("[0.]+"));
    }
}
