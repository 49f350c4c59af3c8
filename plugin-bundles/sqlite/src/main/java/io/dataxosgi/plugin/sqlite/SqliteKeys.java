package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.sql.ValueText;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;

/**
 * One spelling for the times that SQLite keeps as text, in which they sort as time goes: with a blank, with seconds,
 * without trailing zeros, and in UTC if they have an offset.
 */
final class SqliteKeys {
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

    private SqliteKeys() {}

    /** SQL for a value in that spelling, which is null for anything but a time in text. */
    static String normal(String value) {
        return SQL.replace("@", value);
    }

    static String constant(String time) {
        return "'" + NORMAL.format(ValueText.instant(time, ZoneOffset.UTC)) + "'";
    }
}
