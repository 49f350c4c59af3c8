package io.dataxosgi.engine.settings;

import static io.dataxosgi.spi.config.Parameter.text;

import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/** The {@code common.column} section, which holds a job's conversion rules. */
public final class ColumnSettings {
    private static final Parameter<String> DATE_TIME = text("datetimeFormat", "The pattern of a date with a time.");
    private static final Parameter<String> DATE = text("dateFormat", "The pattern of a date.");
    private static final Parameter<String> TIME = text("timeFormat", "The pattern of a time of day.");
    private static final Parameter<List<String>> EXTRA =
            text("extraFormats", "Further patterns, for reading only.").list().orElse(List.of("yyyyMMdd"));
    private static final Parameter<String> ZONE = text("timeZone", "Relates instants to values with no zone.");
    private static final Parameter<String> LOCALE = text("locale", "The language of month and day names.");
    private static final Parameter<String> ENCODING = text("encoding", "Relates text to bytes.");
    private static final Parameter<Config> COLUMN =
            Parameter.object("column", "", DATE_TIME, DATE, TIME, EXTRA, ZONE, LOCALE, ENCODING);
    static final Parameter<Config> DECLARATION = Parameter.object("common", "Conversion rules.", COLUMN);

    private ColumnSettings() {}

    /** Reads the {@code common} member of a job file. */
    public static Conversions in(ObjectConfig root) {
        Config column = root.section(DECLARATION).section(COLUMN);
        Conversions defaults = Conversions.DEFAULT;
        Conversions plain = new Conversions(
                column.find(ZONE).map(id -> zone(column, id)).orElse(defaults.zone()),
                column.find(LOCALE)
                        .map(tag -> Locale.forLanguageTag(tag.replace('_', '-')))
                        .orElse(defaults.locale()),
                column.find(ENCODING).map(name -> charset(column, name)).orElse(defaults.charset()),
                Map.of(),
                List.of());
        Map<Kind, DatePattern> patterns = new LinkedHashMap<>();
        column.find(DATE_TIME).ifPresent(text -> patterns.put(Kind.DATE_TIME, pattern(plain, column, DATE_TIME, text)));
        column.find(DATE).ifPresent(text -> patterns.put(Kind.DATE, pattern(plain, column, DATE, text)));
        column.find(TIME).ifPresent(text -> patterns.put(Kind.TIME, pattern(plain, column, TIME, text)));
        List<DatePattern> extra = column.get(EXTRA).stream()
                .map(text -> pattern(plain, column, EXTRA, text))
                .toList();
        return new Conversions(plain.zone(), plain.locale(), plain.charset(), patterns, extra);
    }

    private static DatePattern pattern(Conversions rules, Config column, Parameter<?> key, String pattern) {
        try {
            return rules.datePattern(pattern);
        } catch (IllegalArgumentException e) {
            throw column.error(key, String.valueOf(e.getMessage()), e);
        }
    }

    /** TimeZone knows the ids that DataX knows, but takes an unknown one for GMT, which would shift every instant. */
    private static ZoneId zone(Config column, String id) {
        TimeZone zone = TimeZone.getTimeZone(id);
        if (zone.getID().equals("GMT") && !id.equals("GMT")) {
            throw column.error(ZONE, "unknown zone \"" + id + "\"; write it like GMT+8, UTC or Asia/Shanghai");
        }
        return zone.toZoneId();
    }

    private static Charset charset(Config column, String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw column.error(ENCODING, "unknown encoding \"" + name + "\"; write it like UTF-8 or GBK", e);
        }
    }
}
