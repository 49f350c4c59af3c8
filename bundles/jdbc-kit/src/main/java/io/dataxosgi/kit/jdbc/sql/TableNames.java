package io.dataxosgi.kit.jdbc.sql;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** DataX's notation for tables: names joined by commas, in which {@code t_[08-10]} is a range. */
public final class TableNames {
    public static final int LIMIT = 10_000;
    private static final Pattern RANGE = Pattern.compile("((?:\\w+\\.)?\\w+)\\[(\\d+)-(\\d+)](.*)");
    private static final Pattern PART =
            Pattern.compile("\"((?:[^\"]|\"\")+)\"|`((?:[^`]|``)+)`|\\[([^]]+)]|([^.\\s]+)");

    private TableNames() {}

    /** The unquoted parts of a name such as {@code shop."Order"}. */
    public static List<String> parts(String table) {
        return PART.matcher(table)
                .results()
                .map(part -> switch (part.group().charAt(0)) {
                    case '"' ->
                        part.group(1) == null ? part.group() : part.group(1).replace("\"\"", "\"");
                    case '`' ->
                        part.group(2) == null ? part.group() : part.group(2).replace("``", "`");
                    default -> part.group(3) == null ? part.group() : part.group(3);
                })
                .toList();
    }

    /** All of a name but its last part: {@code shop.} of {@code shop."Order"}. */
    public static String qualifier(String table) {
        return table.substring(
                0,
                PART.matcher(table).results().mapToInt(MatchResult::start).max().orElse(0));
    }

    /** The unquoted last part of a name. */
    public static String unqualified(String table) {
        List<String> parts = parts(table);
        return parts.isEmpty() ? table : parts.get(parts.size() - 1);
    }

    /** Throws {@link IllegalArgumentException} past the limit. */
    public static List<String> expand(List<String> entries) {
        List<String> tables = new ArrayList<>();
        for (String entry : entries) {
            for (String item : items(entry)) {
                Matcher range = RANGE.matcher(item);
                if (range.matches()) {
                    addRange(range, tables);
                } else if (!item.isEmpty()) {
                    tables.add(item);
                }
            }
        }
        return tables;
    }

    /** Cuts at the commas that are outside quotes and parentheses. */
    public static List<String> items(String entry) {
        return items(entry, false);
    }

    /** The same, where a backslash may escape a quote. */
    public static List<String> items(String entry, boolean escapes) {
        List<String> items = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < entry.length(); i++) {
            char c = entry.charAt(i);
            if (quote != 0) {
                i += escapes && c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '`' || c == '\'') {
                quote = c;
            } else if (c == '(' || c == ')') {
                depth += c == '(' ? 1 : -1;
            } else if (c == ',' && depth == 0) {
                items.add(entry.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(entry.substring(start).strip());
        return items;
    }

    private static void addRange(Matcher range, List<String> tables) {
        BigInteger first = new BigInteger(range.group(2));
        BigInteger second = new BigInteger(range.group(3));
        if (first.subtract(second).abs().compareTo(BigInteger.valueOf((long) LIMIT - tables.size())) >= 0) {
            throw new IllegalArgumentException(
                    range.group() + " makes more than " + LIMIT + " tables in one connection; use several jobs");
        }
        String lower = range.group(first.compareTo(second) <= 0 ? 2 : 3);
        int width = lower.startsWith("0") ? lower.length() : 1;
        for (BigInteger n = first.min(second); n.compareTo(first.max(second)) <= 0; n = n.add(BigInteger.ONE)) {
            tables.add(range.group(1)
                    + String.format(Locale.ROOT, "%0" + width + "d", n)
                    + range.group(4).strip());
        }
    }

    /** Whether a name of both stands at different positions. */
    public static boolean isShifted(List<String> first, List<String> other) {
        List<String> one = folded(first);
        List<String> two = folded(other);
        return IntStream.range(0, Math.min(one.size(), two.size()))
                .anyMatch(i -> !one.get(i).equals(two.get(i)) && two.contains(one.get(i)));
    }

    public static List<String> folded(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }
}
