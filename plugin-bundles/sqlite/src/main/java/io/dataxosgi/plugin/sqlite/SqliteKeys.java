package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.spi.Context;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;

/**
 * Keys, with one spelling for the times that SQLite keeps as text, in which they sort as time goes: with a blank, with seconds,
 * without trailing zeros, and in UTC if they have an offset.
 */
record SqliteKeys(Catalog catalog) implements KeySupport {
    private static final DateTimeFormatter NORMAL = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** SQLite's own functions round a fraction to milliseconds, so it goes around them. */
    private static final String SQL = "(CASE WHEN @ GLOB '[0-9]???-??-?? ??:??:??' THEN @"
            + " WHEN @ GLOB '????-??-??[ T]??:??:??.*' THEN datetime(substr(@, 1, 19) || ltrim(substr(@, 21), '0123456789'))"
            + " || rtrim(rtrim(substr(@, 20, length(@) - 19 - length(ltrim(substr(@, 21), '0123456789'))), '0'), '.')"
            + " WHEN @ GLOB '????-??-??*' THEN datetime(@) END)";

    /** Text goes as its bytes, which may not be valid; the plus takes the affinity of CAST away again. */
    private static final String LITERAL =
            "CASE typeof(k) WHEN 'text' THEN '+CAST(X''' || hex(k) || ''' AS TEXT)' ELSE quote(k) END";

    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        SplitKey.Sampling sampling = (some, fraction) -> some.and("(random() & 4294967295) < " + fraction * 0x1p32);
        long rows = catalog.estimatedRows(session, table);
        return new SplitKey(key, key, LITERAL, key + " IS NULL", "random()", rows, sampling, true);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.of("quote(" + column + ")");
    }

    @Override
    public Optional<String> normalTime(String value) {
        return Optional.of(SQL.replace("@", value));
    }

    @Override
    public String constant(String text, Column type, Context context) {
        return "'" + NORMAL.format(ValueText.instant(text, ZoneOffset.UTC)) + "'";
    }
}
