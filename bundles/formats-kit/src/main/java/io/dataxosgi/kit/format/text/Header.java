package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.column.Advice;
import io.dataxosgi.spi.JobException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The record that names a file's fields.
 *
 * @param place the file and line
 */
public record Header(String place, List<String> names) {
    private static final Pattern OUTER_BLANKS = Pattern.compile("^[\\h\\v]++|(?<![\\h\\v])[\\h\\v]++$");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\t]*");
    private static final Pattern VALUE =
            Pattern.compile("(?i)\\P{L}*\\d\\P{L}*|true|false|\\d{4}-\\d\\d-\\d\\dT[-+:.\\dZ]+|-?\\d[.,]\\d+e[-+]?\\d+"
                    + "|[^@\\s]+@[^@\\s]+\\.\\w+|https?://\\S+|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final int LONGEST_VALUE = 200;
    private static final int NAMES_SHOWN = 20;

    /** Finds a field by its name, blind to case and outer blanks. One that it may lack gives -1. */
    int indexOf(String name, boolean mayLack) {
        String wanted = bare(name);
        int[] matches = IntStream.range(0, names.size())
                .filter(index -> bare(names.get(index)).equalsIgnoreCase(wanted))
                .toArray();
        if (matches.length > 1) {
            throw new JobException(place + ": the header has " + Settings.show(name) + " at the indexes "
                    + Arrays.toString(matches) + "; choose one with index in place of name");
        }
        if (matches.length == 0 && !mayLack) {
            String shown = names.stream().limit(NAMES_SHOWN).map(Settings::show).collect(Collectors.joining(", "));
            throw new JobException(place + ": the header has no column " + Settings.show(name) + ", only " + shown
                    + (names.size() > NAMES_SHOWN ? " and more" : "") + "; " + advice());
        }
        return matches.length == 0 ? -1 : matches[0];
    }

    /** The names without their outer blanks. */
    public List<String> bareNames() {
        return names.stream().map(Header::bare).toList();
    }

    /** A spreadsheet pads a title with empty fields, so its width does not give it away. */
    boolean isTitle() {
        return names.size() > 1
                && !names.get(0).isEmpty()
                && names.stream().skip(1).allMatch(String::isEmpty);
    }

    /** Whether these names seem only to group those of the next record, as merged cells of a spreadsheet do. */
    boolean groups(List<String> next, List<String> row) {
        return names.contains("")
                && next.size() == names.size()
                && next.stream().noneMatch(name -> name.isEmpty() || isValue(name))
                && row.stream().anyMatch(Header::isValue);
    }

    /** Whether a text is a number, a date, an address or the like, which seldom names a column. */
    public static boolean isValue(String text) {
        return text.length() <= LONGEST_VALUE && VALUE.matcher(text.strip()).matches();
    }

    /** The delimiter, if this is the line by which a file tells it to Excel. */
    public static Optional<String> separatorIn(String line) {
        Matcher told = SEPARATOR_LINE.matcher(line);
        return told.matches() ? Optional.of(told.group(1)) : Optional.empty();
    }

    private String advice() {
        if (names.stream().anyMatch(name -> name.contains("\ufffd"))) {
            return "set encoding to the file's character set";
        }
        return Advice.onDelimiter(names, "").orElse("correct the name")
                + ", or if the header is further down, set skipLines";
    }

    private static String bare(String name) {
        return OUTER_BLANKS.matcher(name).replaceAll("");
    }
}
