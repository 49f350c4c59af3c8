package io.dataxosgi.kit.text;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the types that hold every value of some files exactly. Whatever a type would respell, as 01234, stays text. */
public final class ColumnGuess {
    private static final Pattern NUMBER = Pattern.compile("(?!-0(?:\\.0+)?\\z)-?(0|[1-9]\\d{0,34})(?:\\.(\\d{1,30}))?");
    private static final Pattern TIME =
            Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?)?");
    private static final int LONG_DIGITS = 18;

    private static final class Seen {
        private Kind kind = Kind.NULL;
        private int digits;
        private int scale;
    }

    private List<String> names = List.of();
    private List<Seen> columns = List.of();

    void expect(Header header) {
        if (names.isEmpty()) {
            names = header.names();
            columns = Stream.generate(Seen::new).limit(names.size()).toList();
        } else if (!names.equals(header.names())) {
            throw new JobException(
                    header.place() + ": the header differs from that of the first file; copy the files one by one");
        }
    }

    void add(Fields fields) {
        for (int i = 0; i < columns.size(); i++) {
            Seen seen = columns.get(i);
            if (seen.kind != Kind.TEXT && !fields.isNull(i)) {
                Kind kind = kindOf(fields.get(i), seen);
                seen.kind = seen.kind == Kind.NULL || seen.kind == kind ? kind : Kind.TEXT;
            }
        }
    }

    private static Kind kindOf(String value, Seen seen) {
        Matcher number = NUMBER.matcher(value);
        if (number.matches()) {
            seen.digits = Math.max(seen.digits, number.group(1).length());
            seen.scale = Math.max(
                    seen.scale, number.group(2) == null ? 0 : number.group(2).length());
            return Kind.DECIMAL;
        }
        Matcher time = TIME.matcher(value);
        try {
            if (time.matches()) {
                return time.group(1) == null
                        ? dated(LocalDate.parse(value))
                        : dated(LocalDateTime.parse(value.replace(' ', 'T')));
            }
        } catch (DateTimeException e) {
            return Kind.TEXT;
        }
        return value.equals("true") || value.equals("false") ? Kind.BOOLEAN : Kind.TEXT;
    }

    private static Kind dated(Temporal value) {
        return value instanceof LocalDate ? Kind.DATE : Kind.DATE_TIME;
    }

    /** The reader's {@code column}; empty if no file had a header. A name that is blank or taken gets the column's number. */
    public List<Map<String, Object>> columns() {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Map<String, Object>> entries = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            String name =
                    names.get(i).isBlank() ? "column_" + (i + 1) : names.get(i).strip();
            while (!taken.add(name)) {
                name += "_" + (i + 1);
            }
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("name", name);
            entry.put("index", i);
            describe(columns.get(i), entry);
            entries.add(entry);
        }
        return entries;
    }

    private static void describe(Seen seen, Map<String, Object> entry) {
        boolean whole = seen.scale == 0 && seen.digits <= LONG_DIGITS;
        entry.put(
                "type",
                switch (seen.kind) {
                    case DECIMAL -> whole ? "long" : "double";
                    case DATE -> "localDate";
                    case DATE_TIME -> "date";
                    case BOOLEAN -> "boolean";
                    default -> "string";
                });
        if (seen.kind == Kind.DECIMAL && !whole) {
            entry.put("size", seen.digits + seen.scale);
            entry.put("scale", seen.scale);
        }
    }
}
