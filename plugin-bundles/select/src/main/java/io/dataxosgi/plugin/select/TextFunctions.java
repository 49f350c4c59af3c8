package io.dataxosgi.plugin.select;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The functions of texts. Positions count characters from 1. */
final class TextFunctions {
    static final String NAMES =
            "lower upper trim ltrim rtrim length substr left right replace concat concat_ws lpad rpad strpos split_part reverse regexp_like regexp_replace regexp_extract";

    private static final int LONGEST_PADDING = 1 << 20;

    private TextFunctions() {}

    static Optional<Term> of(Call call) {
        return Optional.ofNullable(
                switch (call.name()) {
                    case "lower" ->
                        text(
                                call.as(0, Kind.TEXT),
                                values -> values[0].toString().toLowerCase(Locale.ROOT));
                    case "upper" ->
                        text(
                                call.as(0, Kind.TEXT),
                                values -> values[0].toString().toUpperCase(Locale.ROOT));
                    case "reverse" ->
                        text(
                                call.as(0, Kind.TEXT),
                                values -> new StringBuilder(values[0].toString())
                                        .reverse()
                                        .toString());
                    case "trim", "ltrim", "rtrim" ->
                        text(
                                call.as(1, Kind.TEXT, Kind.TEXT),
                                values -> trim(
                                        values[0].toString(),
                                        values.length > 1 ? values[1].toString() : " ",
                                        call.name().charAt(0)));
                    case "length", "char_length" ->
                        Term.strict(Kind.LONG, call.as(0, Kind.TEXT), values -> length(values[0]));
                    case "substr", "substring" ->
                        text(call.as(1, Kind.TEXT, Kind.LONG, Kind.LONG), TextFunctions::substring);
                    case "left" ->
                        text(
                                call.as(0, Kind.TEXT, Kind.LONG),
                                values -> slice(
                                        values[0],
                                        0,
                                        (Long) values[1] < 0
                                                ? length(values[0]) + (Long) values[1]
                                                : (Long) values[1]));
                    case "right" ->
                        text(
                                call.as(0, Kind.TEXT, Kind.LONG),
                                values -> slice(
                                        values[0],
                                        (Long) values[1] < 0 ? -(Long) values[1] : length(values[0]) - (Long) values[1],
                                        Long.MAX_VALUE));
                    case "replace" ->
                        text(
                                call.as(0, Kind.TEXT, Kind.TEXT, Kind.TEXT),
                                values -> values[1].equals("")
                                        ? values[0]
                                        : values[0].toString().replace(values[1].toString(), values[2].toString()));
                    case "concat", "concat_ws" -> joined(call);
                    case "lpad", "rpad" ->
                        text(
                                call.as(1, Kind.TEXT, Kind.LONG, Kind.TEXT),
                                values -> pad(values, call.name().equals("lpad")));
                    case "strpos", "instr" ->
                        Term.strict(
                                Kind.LONG,
                                call.as(0, Kind.TEXT, Kind.TEXT),
                                values -> position(values[0].toString(), values[1].toString()));
                    case "split_part" ->
                        text(
                                call.as(0, Kind.TEXT, Kind.TEXT, Kind.LONG),
                                values -> part(values[0].toString(), values[1].toString(), (Long) values[2]));
                    case "regexp_like", "regexp_replace", "regexp_extract" -> matching(call);
                    default -> null;
                });
    }

    private static Term text(List<Term> arguments, Term.Operation operation) {
        return Term.strict(Kind.TEXT, arguments, operation);
    }

    private static long length(Object text) {
        return text.toString().codePointCount(0, text.toString().length());
    }

    private static String slice(Object value, long from, long end) {
        String text = value.toString();
        long length = length(text);
        int start = (int) Math.max(0, Math.min(from, length));
        int stop = (int) Math.max(start, Math.min(end, length));
        return length == text.length()
                ? text.substring(start, stop)
                : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, stop));
    }

    /** A negative start counts from the end. */
    private static String substring(Object[] values) {
        long start = (Long) values[1];
        long from = start < 0 ? length(values[0]) + start : start - 1;
        return slice(values[0], from, values.length > 2 ? Math.addExact(from, (Long) values[2]) : Long.MAX_VALUE);
    }

    private static String trim(String text, String characters, char side) {
        int start = 0;
        int end = text.length();
        while (side != 'r' && start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
            start += Character.charCount(text.codePointAt(start));
        }
        while (side != 'l' && start < end && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end -= Character.charCount(text.codePointBefore(end));
        }
        return text.substring(start, end);
    }

    private static String pad(Object[] values, boolean before) {
        long wanted = (Long) values[1];
        String filler = values.length > 2 ? values[2].toString() : " ";
        long missing = wanted - length(values[0]);
        if (wanted > LONGEST_PADDING) {
            throw new DataException("out of range", "a text is padded to at most " + LONGEST_PADDING + " characters");
        }
        if (missing <= 0 || filler.isEmpty()) {
            return slice(values[0], 0, wanted);
        }
        String padding = slice(filler.repeat((int) (missing / length(filler)) + 1), 0, missing);
        return before ? padding + values[0] : values[0] + padding;
    }

    private static long position(String text, String wanted) {
        int at = text.indexOf(wanted);
        return at < 0 ? 0 : text.codePointCount(0, at) + 1L;
    }

    private static String part(String text, String delimiter, long number) {
        String[] parts = delimiter.isEmpty() ? new String[] {text} : text.split(Pattern.quote(delimiter), -1);
        long index = number < 0 ? parts.length + number : number - 1;
        return index >= 0 && index < parts.length ? parts[(int) index] : "";
    }

    /** Both pass over nulls. */
    private static Term joined(Call call) {
        boolean parted = call.name().equals("concat_ws");
        List<Term> parts = call.count(parted ? 2 : 1, Integer.MAX_VALUE).stream()
                .skip(parted ? 1 : 0)
                .map(term -> call.casts().to(Kind.TEXT, term))
                .toList();
        String between = parted ? call.constantText(0) : "";
        return Term.of(Kind.TEXT, row -> {
            StringJoiner text = new StringJoiner(between);
            for (Term part : parts) {
                if (part.evaluation().of(row) instanceof String value) {
                    text.add(value);
                }
            }
            return text.toString();
        });
    }

    private static Term matching(Call call) {
        List<Term> arguments = switch (call.name()) {
            case "regexp_like" -> call.as(0, Kind.TEXT, Kind.TEXT);
            case "regexp_replace" -> call.as(0, Kind.TEXT, Kind.TEXT, Kind.TEXT);
            default -> call.as(1, Kind.TEXT, Kind.TEXT, Kind.LONG);
        };
        Matcher matcher;
        try {
            matcher = Pattern.compile(call.constantText(1)).matcher("");
        } catch (PatternSyntaxException e) {
            throw new MistakeException("the pattern of " + call.name() + " is wrong: " + e.getDescription());
        }
        if (call.name().equals("regexp_like")) {
            return Term.strict(
                    Kind.BOOLEAN,
                    arguments,
                    values -> matcher.reset(values[0].toString()).find());
        }
        if (call.name().equals("regexp_extract")) {
            long group = arguments.size() < 3
                    ? 0
                    : arguments.get(2).constant().map(Long.class::cast).orElse(-1L);
            checkGroup(group, matcher);
            return text(
                    arguments,
                    values -> matcher.reset(values[0].toString()).find() ? matcher.group((int) group) : null);
        }
        // As in SQL, a backslash and a digit stand for a group, and a dollar for itself.
        String replacement = Pattern.compile("\\\\(\\d)|\\\\\\\\?|\\$")
                .matcher(call.constantText(2))
                .replaceAll(found -> {
                    checkGroup(found.group(1) == null ? 0 : Long.parseLong(found.group(1)), matcher);
                    return Matcher.quoteReplacement(
                            found.group(1) == null ? "\\" + found.group().charAt(0) : "$" + found.group(1) + "\\\0");
                })
                .replace("\\\0\\", "\\")
                .replaceAll("\\\\\0(?=\\d)", "\\\\")
                .replace("\\\0", "");
        return text(arguments, values -> matcher.reset(values[0].toString()).replaceAll(replacement));
    }

    private static void checkGroup(long group, Matcher matcher) {
        if (group < 0 || group > matcher.groupCount()) {
            throw new MistakeException("the pattern has " + matcher.groupCount() + " groups; give the number of one");
        }
    }
}
