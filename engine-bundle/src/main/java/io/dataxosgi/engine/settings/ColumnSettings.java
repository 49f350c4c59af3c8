package io.dataxosgi.engine.settings;

import static io.dataxosgi.spi.config.Parameter.text;

import io.dataxosgi.engine.jobfile.Findings;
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
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.BiConsumer;

/** The {@code common.column} section, which holds a job's conversion rules. */
public final class ColumnSettings {
    private static final Parameter<String> DATE_TIME = text("datetimeFormat", "The pattern of a date with a time.");
    private static final Parameter<String> DATE = text("dateFormat", "The pattern of a date.");
    private static final Parameter<String> TIME = text("timeFormat", "The pattern of a time of day.");
    private static final Parameter<List<String>> EXTRA =
            text("extraFormats", "Further patterns, for reading only.").list().orElse(List.of("yyyyMMdd"));
    private static final Parameter<String> ZONE =
            text("timeZone", "Relates instants to values with no zone. None is assumed, but bin/datax.py gives GMT+8.");
    private static final Parameter<String> LOCALE =
            text("locale", "The language of month and day names; zh_CN unless set.");
    private static final Parameter<String> ENCODING = text("encoding", "Relates text to bytes; UTF-8 unless set.");
    private static final Parameter<Config> COLUMN =
            Parameter.object("column", "", DATE_TIME, DATE, TIME, EXTRA, ZONE, LOCALE, ENCODING);
    static final Parameter<Config> DECLARATION = Parameter.object("common", "Conversion rules.", COLUMN);

    private ColumnSettings() {}

    /** Reads the {@code common} member of a job file. Each faulty key is a finding, and has its default. */
    public static Conversions in(ObjectConfig root, Findings findings) {
        return findings.attempt(() -> read(root.section(DECLARATION).section(COLUMN), findings))
                .orElse(Conversions.DEFAULT);
    }

    private static Conversions read(Config column, Findings findings) {
        Optional<ZoneId> zone = column.find(ZONE).flatMap(id -> findings.attempt(() -> zone(column, id)));
        Locale locale = column.find(LOCALE)
                .map(tag -> Locale.forLanguageTag(tag.replace('_', '-')))
                .orElse(Conversions.DEFAULT.locale());
        Charset charset = column.find(ENCODING)
                .flatMap(name -> findings.attempt(() -> charset(column, name)))
                .orElse(Conversions.DEFAULT.charset());
        Conversions plain = new Conversions(zone, locale, charset, Map.of(), List.of());
        Map<Kind, DatePattern> patterns = new LinkedHashMap<>();
        BiConsumer<Kind, Parameter<String>> add = (kind, key) -> column.find(key)
                .flatMap(text -> findings.attempt(() -> pattern(plain, column, key, text)))
                .ifPresent(pattern -> patterns.put(kind, pattern));
        add.accept(Kind.DATE_TIME, DATE_TIME);
        add.accept(Kind.DATE, DATE);
        add.accept(Kind.TIME, TIME);
        List<DatePattern> extra = column.get(EXTRA).stream()
                .flatMap(text -> findings.attempt(() -> pattern(plain, column, EXTRA, text)).stream())
                .toList();
        return new Conversions(zone, locale, charset, patterns, extra);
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
