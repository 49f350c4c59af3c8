package io.dataxosgi.kit.file.partition;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column that the names of folders give. */
public record PartitionColumn(String name, Kind kind) {
    private static final Pattern NUMBER = Pattern.compile("(?!-0(?:\\.0*)?$)-?(?:0|[1-9]\\d{0,17})(\\.\\d{1,18})?");
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T]([\\d:.]{8,})(Z|[-+][\\d:]+)?)?");

    /** Some writers spell a null so. Among texts, it is one of them. */
    static final String NULL_WORD = "NULL";

    /** The columns of all files' folders, each of the kind that holds all of its values unchanged. */
    public static List<PartitionColumn> inferred(Collection<Map<String, @Nullable String>> files) {
        Map<String, Kind> kinds = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (Map<String, @Nullable String> values : files) {
            values.forEach((name, text) -> {
                if (!kinds.containsKey(name)) {
                    names.add(name);
                }
                kinds.merge(
                        name,
                        text == null || text.equals(NULL_WORD) ? Kind.NULL : kindOf(text),
                        PartitionColumn::wider);
            });
        }
        return names.stream()
                .map(name -> new PartitionColumn(
                        name, kinds.get(name) == Kind.NULL ? Kind.TEXT : requireNonNull(kinds.get(name))))
                .toList();
    }

    /** Whether the folders of a file have it. */
    public boolean isAmong(Map<String, @Nullable String> values) {
        return values.keySet().stream().anyMatch(name::equalsIgnoreCase);
    }

    private static Kind wider(Kind one, Kind other) {
        if (one == other || one == Kind.NULL || other == Kind.NULL) {
            return one == Kind.NULL ? other : one;
        }
        return EnumSet.of(one, other).equals(EnumSet.of(Kind.LONG, Kind.DECIMAL)) ? Kind.DECIMAL : Kind.TEXT;
    }

    static Kind kindOf(String text) {
        Matcher number = NUMBER.matcher(text);
        Matcher moment = MOMENT.matcher(text);
        if (number.matches()) {
            return number.group(1) == null ? Kind.LONG : Kind.DECIMAL;
        }
        if (!moment.matches()) {
            return text.equals("true") || text.equals("false") ? Kind.BOOLEAN : Kind.TEXT;
        }
        Kind kind = moment.group(2) == null ? Kind.DATE : moment.group(3) == null ? Kind.DATE_TIME : Kind.INSTANT;
        try {
            parse(text, kind);
            return kind;
        } catch (DateTimeException e) {
            return Kind.TEXT;
        }
    }

    /** Whether a folder can be named by this text, and gives it back. */
    public boolean holds(String text) {
        try {
            parse(text, kind);
            return !text.isEmpty() && (kind != Kind.BOOLEAN || kindOf(text) == kind);
        } catch (DateTimeException | NumberFormatException e) {
            return false;
        }
    }

    /** Its text in a file's folders; null if they have none. */
    @Nullable
    String textIn(Map<String, @Nullable String> values) {
        for (Map.Entry<String, @Nullable String> value : values.entrySet()) {
            if (value.getKey().equalsIgnoreCase(name)) {
                return value.getValue();
            }
        }
        return null;
    }

    /** As {@link RowSender#add} takes it. */
    @Nullable
    Object valueIn(Map<String, @Nullable String> values) {
        String text = textIn(values);
        try {
            return text == null || (kind != Kind.TEXT && text.equals(NULL_WORD)) ? null : parse(text, kind);
        } catch (DateTimeException | NumberFormatException e) {
            throw new JobException(
                    "the partition " + PartitionPath.folder(name, text)
                            + " has no value of its column's type; rename or drop it",
                    e);
        }
    }

    static Object parse(String text, Kind kind) {
        return switch (kind) {
            case BOOLEAN -> Boolean.valueOf(text);
            case LONG -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case DATE_TIME -> LocalDateTime.parse(text.replace(' ', 'T'));
            case INSTANT ->
                OffsetDateTime.parse(text.replace(' ', 'T').replaceFirst("([-+]\\d\\d)$", "$1:00"))
                        .toInstant();
            default -> text;
        };
    }

    /** Whether the rows in folders with these values may meet a condition, whatever their other columns and the types are. */
    public static boolean mayMeet(Condition condition, Map<String, @Nullable String> values, Context context) {
        int outcomes = condition.evaluate(test -> {
            if (values.keySet().stream().noneMatch(test.column()::equalsIgnoreCase)) {
                return Condition.ANY;
            }
            String text = new PartitionColumn(test.column(), Kind.TEXT).textIn(values);
            try {
                Object typed = text == null || text.equals(NULL_WORD) ? null : parse(text, kindOf(text));
                return test.on(text, context) | test.on(typed, context);
            } catch (IllegalArgumentException e) {
                return Condition.ANY;
            }
        });
        return (outcomes & Condition.TRUE) != 0;
    }
}
