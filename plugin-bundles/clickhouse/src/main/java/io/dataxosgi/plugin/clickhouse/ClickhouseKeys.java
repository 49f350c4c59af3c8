package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Spells keys and watermarks. */
final class ClickhouseKeys implements KeySupport {

    private static final DateTimeFormatter NANOSECONDS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) {
        BinaryType bare = TypeNames.bare(type);
        String compared = key;
        String literal = "toString(k)";
        String isNull = "isNull(" + key + ")";
        switch (bare.kind()) {
            case LONG, BOOLEAN -> {}
            case FLOAT, DOUBLE -> isNull += " OR isNaN(" + key + ")";
            case DATE, INSTANT -> literal = "concat('\\'', toString(k), '\\'')";
            default -> {
                compared = bare.equals(new Scalars.Text(0)) ? key : "toString(" + key + ")";
                literal = "concat('unhex(\\'', hex(substring(k, 1, 64)), '\\')')";
            }
        }
        // One column is scanned quickly enough to sample all of it.
        return new SplitKey(compared, compared, literal, isNull, "rand()", 0, (rows, fraction) -> rows, false);
    }

    /** The greatest of no values would be zero. */
    @Override
    public String watermark(String value, Column type) {
        boolean instant = TypeNames.of(type).kind() == Kind.INSTANT;
        String text = instant ? "concat(toString(" + value + ", 'UTC'), 'Z')" : "toString(" + value + ")";
        return "if(count() = 0, NULL, " + text + ")";
    }

    @Override
    public String constant(String text, Column type, Context context) {
        if (!(TypeNames.bare(type) instanceof Scalars.Moment moment)) {
            return "'" + text + "'";
        }
        Instant instant = ValueText.instant(text, context::instantOf);
        return moment.size() == Integer.BYTES
                ? "toDateTime(" + Math.max(0, instant.getEpochSecond()) + ")"
                : "toDateTime64('" + NANOSECONDS.format(instant) + "', " + moment.scale() + ", 'UTC')";
    }
}
