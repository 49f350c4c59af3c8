package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Puts cells in the forms that MySQL's columns take. */
record MysqlEncoders(SessionSettings settings, Context context) {
    private static final Pattern ZERO_DATE = Pattern.compile("0000-00-00( 00:00:00(\\.0+)?)?");
    /** Such as a day of 0, which the server takes or refuses by its mode. */
    private static final Pattern ANY_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?)?");

    private static final Pattern ANY_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d( 00:00:00(\\.0+)?)?");
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    Encoder date(Kind kind, boolean replacesNull) {
        Encoder ordinary = kind == Kind.INSTANT && !settings.offset().equals(ZoneOffset.UTC)
                ? this::inSessionZone
                : Encoders.literal(kind);
        Encoder encoder = Encoders.orAsText(ordinary, kind == Kind.DATE ? ANY_DAY : ANY_DATE);
        // In place of null, the server would store the present time.
        if (!settings.modes().contains("NO_ZERO_DATE") || replacesNull) {
            return encoder;
        }
        return (row, column, out) -> {
            if (row.kind(column) == Kind.TEXT && isZeroDate(row, column)) {
                context.warn("Zero dates are written as NULL, since the target's sql_mode has NO_ZERO_DATE");
                out.putNull();
            } else {
                encoder.encode(row, column, out);
            }
        };
    }

    private void inSessionZone(Row row, int column, CellSink out) {
        out.putText(DATE_TIME.format(row.asInstant(column).atOffset(settings.offset())));
    }

    private static boolean isZeroDate(Row row, int column) {
        Slice text = row.text(column);
        return text.length() > 0
                && text.array()[text.offset()] == '0'
                && ZERO_DATE.matcher(row.asString(column)).matches();
    }

    /** The server reads a double and narrows it, so it gets the float's exact value. */
    static void singlePrecision(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.FLOAT && row.value(column) instanceof Float value && Float.isFinite(value)) {
            out.putNumber(value.doubleValue());
        } else {
            Encoders.number(row, column, out);
        }
    }

    /** The text 0 would mean the year 2000. */
    static void year(Row row, int column, CellSink out) {
        switch (row.kind(column)) {
            case DATE, DATE_TIME, INSTANT -> out.putNumber(row.asDate(column).getYear());
            case TIME -> Encoders.number(row, column, out);
            default -> out.putText(row.asLong(column) == 0 ? "0000" : Long.toString(row.asLong(column)));
        }
    }
}
