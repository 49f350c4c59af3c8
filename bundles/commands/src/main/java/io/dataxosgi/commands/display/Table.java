package io.dataxosgi.commands.display;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lines of text in aligned columns. */
public final class Table {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final Pattern WIDE =
            Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\x{3000}-\\x{30FF}\\x{FF01}-\\x{FF60}\\x{1F300}-\\x{1FAFF}]");

    private final String indent;
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String indent) {
        this.indent = indent;
    }

    /** Adds a row. All rows have the same number of cells. */
    public Table add(Object... cells) {
        rows.add(Stream.of(cells).map(cell -> visible(cell.toString())).toList());
        return this;
    }

    /** Data must neither break the table nor steer the terminal. */
    private static String visible(String cell) {
        return CONTROL.matcher(cell)
                .replaceAll(control ->
                        Matcher.quoteReplacement(escape(control.group().charAt(0))));
    }

    private static String escape(char control) {
        int letter = "\n\r\t".indexOf(control);
        return letter >= 0
                ? "\\" + "nrt".charAt(letter)
                : "\\x" + HexFormat.of().toHexDigits((byte) control);
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        rows.forEach(row -> Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column)))));
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            text.append(indent);
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                text.append(cell).append(column == row.size() - 1 ? "" : " ".repeat(widths[column] - width(cell) + 2));
            }
            text.append('\n');
        }
        return text.toString();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length())
                + (int) WIDE.matcher(cell).results().count();
    }
}
