package io.dataxosgi.kit.file.filter;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A constant of a condition. As in SQL, one in quotes takes the type of the value that it meets. */
public final class Literal {
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T]([\\d:.]+) ?(Z|[-+][\\d:]+)?)?");

    private final String text;
    private final boolean quoted;

    /** What the text was last read as. Most columns have one type. */
    private @Nullable Object converted;

    private @Nullable Pattern like;

    Literal(String text, boolean quoted) {
        this.text = text;
        this.quoted = quoted;
    }

    public boolean isQuoted() {
        return quoted;
    }

    /** Throws {@link IllegalArgumentException} unless it is of the type that values of a kind have in a row. */
    public Object as(Kind kind, Context context) {
        try {
            return switch (kind) {
                case LONG, DECIMAL -> new BigDecimal(text.strip());
                case FLOAT -> Float.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case BOOLEAN -> truth(text);
                case TIME -> LocalTime.parse(text);
                case DATE, DATE_TIME, INSTANT -> moment(kind == Kind.INSTANT, context);
                case TEXT, NULL -> text;
                case BYTES -> throw new IllegalArgumentException();
            };
        } catch (IllegalArgumentException | DateTimeException | DataException e) {
            throw new IllegalArgumentException(
                    this + " is no "
                            + kind.name()
                                    .toLowerCase(Locale.ROOT)
                                    .replace("_", " and ")
                                    .replace("long", "number"),
                    e);
        }
    }

    private static Boolean truth(String text) {
        if (!text.matches("(?i)true|false|[01]")) {
            throw new IllegalArgumentException(Settings.show(text) + " is no boolean");
        }
        return text.matches("(?i)true|1");
    }

    private Temporal moment(boolean instant, Context context) {
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches() || (!instant && parts.group(3) != null)) {
            throw new IllegalArgumentException();
        }
        LocalDateTime local =
                LocalDate.parse(parts.group(1)).atTime(LocalTime.parse(requireNonNullElse(parts.group(2), "00:00")));
        if (!instant) {
            return local;
        }
        return parts.group(3) == null ? context.instantOf(local) : local.toInstant(ZoneOffset.of(parts.group(3)));
    }

    /** Negative if the value is less than this. */
    int compare(Object value, Context context) {
        if (value instanceof String string) {
            return quoted
                    ? Arrays.compare(
                            string.codePoints().toArray(), text.codePoints().toArray())
                    : compare(typed(string), context);
        } else if (value instanceof Long whole) {
            return compare(BigDecimal.valueOf(whole), context);
        } else if (value instanceof BigDecimal number) {
            return number.compareTo(as(BigDecimal.class, Kind.DECIMAL, context));
        } else if (value instanceof Double real) {
            // Adding zero makes one of both zeros.
            return Double.compare(real + 0.0, as(Double.class, Kind.DOUBLE, context) + 0.0);
        } else if (value instanceof Float real) {
            return Float.compare(real + 0f, as(Float.class, Kind.FLOAT, context) + 0f);
        } else if (value instanceof Boolean truth) {
            return truth.compareTo(as(Boolean.class, Kind.BOOLEAN, context));
        } else if (value instanceof LocalDate day) {
            return compare(day.atStartOfDay(), context);
        } else if (value instanceof LocalDateTime time) {
            return time.compareTo(as(LocalDateTime.class, Kind.DATE_TIME, context));
        } else if (value instanceof Instant time) {
            return time.compareTo(as(Instant.class, Kind.INSTANT, context));
        } else if (value instanceof LocalTime time) {
            return time.compareTo(as(LocalTime.class, Kind.TIME, context));
        }
        throw new IllegalArgumentException("binary values cannot be compared");
    }

    /** A text that meets a bare number or boolean is read as one. */
    private Object typed(String value) {
        if (Character.isLetter(text.charAt(0))) {
            return truth(value);
        }
        try {
            return new BigDecimal(value.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    Settings.show(value) + " is no number; to compare texts, write '" + text + "'", e);
        }
    }

    private <T> T as(Class<T> type, Kind kind, Context context) {
        if (converted == null || !type.isInstance(converted)) {
            converted = as(kind, context);
        }
        return type.cast(converted);
    }

    boolean isLike(Object value) {
        if (!(value instanceof String || value instanceof Long || value instanceof LocalDate)) {
            throw new IllegalArgumentException("LIKE takes texts, whole numbers and dates");
        }
        if (like == null) {
            // Each piece between two percent signs takes its first match for good, which keeps the work linear.
            List<String> pieces = Stream.of(text.split("%", -1))
                    .map(piece ->
                            Stream.of(piece.split("_", -1)).map(Pattern::quote).collect(joining(".")))
                    .toList();
            StringBuilder regex = new StringBuilder(pieces.get(0));
            for (int index = 1; index < pieces.size(); index++) {
                regex.append(index < pieces.size() - 1 ? "(?>.*?" + pieces.get(index) + ")" : ".*" + pieces.get(index));
            }
            like = Pattern.compile(regex.toString(), Pattern.DOTALL);
        }
        return like.matcher(value.toString()).matches();
    }

    @Override
    public String toString() {
        return quoted ? "'" + text + "'" : text;
    }
}
