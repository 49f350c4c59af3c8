package io.dataxosgi.engine.value;

import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates the letters of a {@code SimpleDateFormat} pattern, which differ from those of {@code java.time}. */
final class PatternLetters {
    private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*+|'((?:[^']++|'')*+)'|[^A-Za-z']++");
    private static final String NUMERIC = "yYMLdDHkKhmsSwWFu";
    private static final int YEARS_BACK = 80;

    /** A run of one letter, or with a count of 0 some literal text. */
    record Token(char letter, int count, String literal) {
        boolean isNumber() {
            return count > 0 && NUMERIC.indexOf(letter) >= 0 && !((letter == 'M' || letter == 'L') && count > 2);
        }
    }

    private final List<Token> tokens = new ArrayList<>();

    PatternLetters(String pattern) {
        Matcher matcher = TOKEN.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = matcher.end()) {
            if (!matcher.region(at, pattern.length()).lookingAt()) {
                throw new IllegalArgumentException("the quote in the date format " + pattern + " is never closed");
            }
            String quoted = matcher.group(2);
            if (matcher.group(1) != null) {
                tokens.add(new Token(pattern.charAt(at), matcher.end() - at, ""));
            } else if (quoted != null) {
                tokens.add(new Token(' ', 0, quoted.isEmpty() ? "'" : quoted.replace("''", "'")));
            } else {
                tokens.add(new Token(' ', 0, matcher.group()));
            }
        }
    }

    List<Token> tokens() {
        return tokens;
    }

    /** Whether the text says which zone it is in. */
    boolean hasZone() {
        return has("zZX");
    }

    DateTimeFormatter printer(Locale locale) {
        return build(false, locale, Set.of()).toFormatter(locale);
    }

    /** Of the regions that share a name, it takes a preferred one. */
    DateTimeFormatter parser(Locale locale, Set<ZoneId> preferred) {
        DateTimeFormatterBuilder builder = build(true, locale, preferred);
        if (has("w")) {
            defaultUnless("Eu", builder, WeekFields.of(locale).dayOfWeek(), 1);
        } else {
            defaultUnless("yY", builder, ChronoField.YEAR, 1970);
            defaultUnless("MLD", builder, ChronoField.MONTH_OF_YEAR, 1);
            defaultUnless("dDWF", builder, ChronoField.DAY_OF_MONTH, 1);
        }
        defaultUnless("HkKha", builder, ChronoField.HOUR_OF_DAY, 0);
        defaultUnless("m", builder, ChronoField.MINUTE_OF_HOUR, 0);
        defaultUnless("s", builder, ChronoField.SECOND_OF_MINUTE, 0);
        return builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT);
    }

    private void defaultUnless(String letters, DateTimeFormatterBuilder builder, TemporalField field, int value) {
        if (!has(letters)) {
            builder.parseDefaulting(field, value);
        }
    }

    private boolean has(String letters) {
        return tokens.stream().anyMatch(token -> token.count() > 0 && letters.indexOf(token.letter()) >= 0);
    }

    private DateTimeFormatterBuilder build(boolean parsing, Locale locale, Set<ZoneId> preferred) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.count() == 0) {
                builder.appendLiteral(token.literal());
            } else if (!token.isNumber()) {
                appendWords(builder, token, preferred);
            } else if (parsing) {
                boolean abuts = (i > 0 && tokens.get(i - 1).isNumber())
                        || (i + 1 < tokens.size() && tokens.get(i + 1).isNumber());
                appendParsedNumber(builder, token, field(token, true, locale), abuts);
            } else {
                appendPrintedNumber(builder, token, field(token, false, locale));
            }
        }
        return builder;
    }

    private static void appendWords(DateTimeFormatterBuilder builder, Token token, Set<ZoneId> preferred) {
        TextStyle style = token.count() > 3 ? TextStyle.FULL : TextStyle.SHORT;
        switch (token.letter()) {
            case 'G' -> builder.appendText(ChronoField.ERA, style);
            case 'M', 'L' -> builder.appendText(ChronoField.MONTH_OF_YEAR, style);
            case 'E' -> builder.appendText(ChronoField.DAY_OF_WEEK, style);
            case 'a' -> builder.appendText(ChronoField.AMPM_OF_DAY, TextStyle.SHORT);
            case 'z' -> builder.appendZoneText(style, preferred);
            case 'Z' -> builder.appendOffset("+HHMM", "+0000");
            case 'X' -> builder.appendPattern("X".repeat(token.count()));
            default ->
                throw new IllegalArgumentException("the letter " + token.letter()
                        + " means nothing in a date format; put text in single quotes, as in yyyy-MM-dd'T'HH:mm:ss");
        }
    }

    private static void appendPrintedNumber(DateTimeFormatterBuilder builder, Token token, TemporalField field) {
        int count = token.count();
        if (token.letter() == 'S') {
            builder.appendFraction(field, count, Math.max(count, 3), false);
        } else if (isYear(token) && count == 2) {
            builder.appendValueReduced(field, 2, 2, 2000);
        } else {
            builder.appendValue(field, count, 19, SignStyle.NORMAL);
        }
    }

    /** Digits that abut others have their declared width. Elsewhere any will do, but a year needs its century. */
    private static void appendParsedNumber(
            DateTimeFormatterBuilder builder, Token token, TemporalField field, boolean abuts) {
        int count = token.count();
        if (token.letter() == 'S') {
            builder.appendFraction(field, abuts ? count : 1, abuts ? count : 9, false);
        } else if (isYear(token) && count == 2) {
            builder.appendValueReduced(
                    field, 2, abuts ? 2 : 4, Year.now(ZoneOffset.UTC).getValue() - YEARS_BACK);
        } else if (abuts && count > 1) {
            builder.appendValue(field, count);
        } else {
            builder.appendValue(field, isYear(token) ? 4 : 1, 9, SignStyle.NORMAL);
        }
    }

    private static boolean isYear(Token token) {
        return token.letter() == 'y' || token.letter() == 'Y';
    }

    /** YYYY without weeks, and hh parsed without AM or PM, are slips that would move dates: they mean yyyy and HH. */
    private TemporalField field(Token token, boolean parsing, Locale locale) {
        boolean allDay = parsing && !has("a");
        return switch (token.letter()) {
            case 'y' -> ChronoField.YEAR;
            case 'Y' -> has("w") ? WeekFields.of(locale).weekBasedYear() : ChronoField.YEAR;
            case 'M', 'L' -> ChronoField.MONTH_OF_YEAR;
            case 'd' -> ChronoField.DAY_OF_MONTH;
            case 'D' -> ChronoField.DAY_OF_YEAR;
            case 'H' -> ChronoField.HOUR_OF_DAY;
            case 'k' -> ChronoField.CLOCK_HOUR_OF_DAY;
            case 'K' -> allDay ? ChronoField.HOUR_OF_DAY : ChronoField.HOUR_OF_AMPM;
            case 'h' -> allDay ? ChronoField.HOUR_OF_DAY : ChronoField.CLOCK_HOUR_OF_AMPM;
            case 'm' -> ChronoField.MINUTE_OF_HOUR;
            case 's' -> ChronoField.SECOND_OF_MINUTE;
            case 'S' -> ChronoField.NANO_OF_SECOND;
            case 'w' -> WeekFields.of(locale).weekOfWeekBasedYear();
            case 'W' -> WeekFields.of(locale).weekOfMonth();
            case 'F' -> ChronoField.ALIGNED_WEEK_OF_MONTH;
            default -> ChronoField.DAY_OF_WEEK;
        };
    }
}
