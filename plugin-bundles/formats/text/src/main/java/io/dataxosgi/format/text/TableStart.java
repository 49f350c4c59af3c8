package io.dataxosgi.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.stream.FileSignature;
import io.dataxosgi.kit.format.text.CsvSyntax;
import io.dataxosgi.kit.format.text.Fields;
import io.dataxosgi.kit.format.text.Header;
import io.dataxosgi.kit.format.text.Punctuation;
import io.dataxosgi.kit.format.text.RecordScanner;
import io.dataxosgi.kit.format.text.TextInput;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the table of a file starts and what cuts it, for {@code copy}. What the file leaves open is asked, not guessed.
 *
 * @param skipLines the lines above the header, or above the first row if there is none
 * @param padded whether a blank follows each delimiter
 * @param ofSpreadsheet whether it has the marks of a spreadsheet's file, and so of no database's
 */
record TableStart(String delimiter, long skipLines, int width, boolean padded, boolean ofSpreadsheet) {
    static final int HEAD_SIZE = 1 << 20;

    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final int SAMPLE_SIZE = 200;
    private static final int MOST_TITLES = 10;

    private record Line(long number, List<String> fields, boolean faulty, boolean padded) {
        boolean isCut() {
            return fields.size() > 1 && !faulty;
        }

        boolean hasValue() {
            return fields.stream().anyMatch(Header::isValue);
        }

        boolean isTitle() {
            return fields.stream().skip(1).allMatch(String::isBlank) && !hasValue();
        }
    }

    /** The first lines that are not blank, as one delimiter cuts them. */
    private record Cut(String delimiter, List<Line> titles, List<Line> table) {
        Line header() {
            return table.get(0);
        }

        List<Line> rows() {
            return table.subList(1, table.size());
        }

        boolean cutsAll() {
            return table.stream().allMatch(Line::isCut);
        }

        boolean cutsMost() {
            return header().isCut() && 2 * table.stream().filter(Line::isCut).count() >= table.size();
        }
    }

    /**
     * Finds the start of a table; empty if the file has nothing but blanks.
     *
     * @param head as {@link TextInput#head} gives it
     * @param usual the delimiter that the options name, or else the file's extension
     */
    static Optional<TableStart> find(String name, byte[] head, String usual, CopyOptions options) throws IOException {
        String text = new String(head, 0, Math.min(head.length, FileSignature.LENGTH), UTF_8);
        Optional<String> told =
                text.replaceFirst("^\ufeff", "").lines().findFirst().flatMap(Header::separatorIn);
        Stream<String> delimiters = options.namesDelimiter()
                ? Stream.of(usual)
                : told.map(Stream::of).orElseGet(() -> Stream.concat(Stream.of(usual), DELIMITERS.stream()));
        if (options.namesDelimiter() && told.isPresent() && !told.get().equals(usual)) {
            throw new JobException(name + ", line 1: the file says that its delimiter is " + Settings.show(told.get())
                    + "; leave --delimiter out");
        }
        List<Cut> cuts = new ArrayList<>();
        for (String delimiter : delimiters.distinct().toList()) {
            List<Line> lines = sample(name, head, delimiter, options.skipLines().orElse(told.isPresent() ? 1 : 0));
            int titles = options.skipLines().isPresent() || !options.hasHeader() ? 0 : titles(lines);
            if (!lines.isEmpty()) {
                cuts.add(new Cut(delimiter, lines.subList(0, titles), lines.subList(titles, lines.size())));
            }
        }
        if (cuts.isEmpty()) {
            return Optional.empty();
        }
        Cut cut = choose(name, cuts);
        checkTitles(name, cut, usual);
        if (options.skipLines().isEmpty() && options.hasHeader()) {
            checkIfCaption(name, cut);
        }
        if (options.header().isEmpty()) {
            checkHeader(name, cut);
        }
        boolean ofSpreadsheet = told.isPresent()
                || text.startsWith("\ufeff")
                || !cut.titles.isEmpty()
                || (cut.delimiter.equals(";") && !options.namesDelimiter());
        Line header = cut.header();
        return Optional.of(
                new TableStart(cut.delimiter, header.number - 1, header.fields.size(), header.padded, ofSpreadsheet));
    }

    private static List<Line> sample(String name, byte[] head, String delimiter, int skipLines) throws IOException {
        CsvSyntax syntax = CsvSyntax.exact(new Punctuation(delimiter, "", ""), "\"", false);
        RecordScanner scanner =
                new RecordScanner(name, new ByteArrayInputStream(head), syntax, UTF_8, 1 << 16, 2 * HEAD_SIZE);
        for (int line = 0; line < skipLines; line++) {
            scanner.skipLine();
        }
        List<Line> lines = new ArrayList<>();
        Fields fields = scanner.fields();
        while (lines.size() < SAMPLE_SIZE && scanner.next()) {
            DataException fault = scanner.fault();
            boolean cutOff = head.length == HEAD_SIZE
                    && (scanner.offset() == HEAD_SIZE
                            || (fault != null && fault.reason().equals(RecordScanner.UNCLOSED)));
            if (cutOff && !lines.isEmpty()) {
                break;
            }
            if (!fields.isWhite()) {
                boolean padded = fields.size() > 1
                        && IntStream.range(1, fields.size())
                                .allMatch(field -> !fields.isQuoted(field)
                                        && fields.get(field).startsWith(" "));
                boolean faulty = fault != null && !fault.reason().equals(DataException.INVALID_BYTES);
                lines.add(new Line(scanner.line(), List.copyOf(fields), faulty, padded));
            }
        }
        return lines;
    }

    /** The lines above a header: those with one field, and a sentence whose commas give it another width. */
    private static int titles(List<Line> lines) {
        for (int index = 0; index <= MOST_TITLES && index < lines.size() - 1; index++) {
            Line line = lines.get(index);
            Line next = lines.get(index + 1);
            boolean sentence = line.padded
                    && !next.padded
                    && line.fields.size() != next.fields.size()
                    && !next.hasValue()
                    && lines.stream().skip(index + 2L).anyMatch(Line::hasValue);
            if (!line.isTitle() && !sentence) {
                return index;
            }
        }
        return 0;
    }

    /** Values seldom hold tabs, so those outrank another delimiter that fits as well. */
    private static Cut choose(String name, List<Cut> cuts) {
        Comparator<Cut> rank = Comparator.<Cut>comparingLong(cut -> cut.header().number)
                .thenComparing(cut -> !cut.cutsAll())
                .thenComparing(cut -> !cut.delimiter.equals("\t"));
        List<Cut> fitting = cuts.stream().filter(Cut::cutsMost).sorted(rank).toList();
        if (fitting.isEmpty()) {
            Cut usual = cuts.get(0);
            return new Cut(
                    usual.delimiter,
                    List.of(),
                    Stream.concat(usual.titles.stream(), usual.table.stream()).toList());
        }
        Cut best = fitting.get(0);
        List<Cut> equal =
                fitting.stream().filter(cut -> rank.compare(cut, best) == 0).toList();
        if (equal.size() > 1) {
            throw new JobException(name + ", line " + best.header().number
                    + ": the header and the rows can be cut in more than one way; add "
                    + equal.stream()
                            .map(cut -> "--delimiter '" + cut.delimiter + "'")
                            .collect(joining(" or ")));
        }
        return best;
    }

    /** What passes for a title may be the header, of one column or with the other names left out. */
    private static void checkTitles(String name, Cut cut, String usual) {
        if (cut.titles.isEmpty()) {
            return;
        }
        Line last = cut.titles.get(cut.titles.size() - 1);
        boolean oneField = last.fields.size() == 1;
        boolean sure = cut.rows().stream().anyMatch(Line::hasValue)
                || last.number + 1 < cut.header().number
                || last.fields.size() > 2
                || (cut.titles.size() == 1
                        && !cut.header().padded
                        && (last.fields.get(0).strip().contains(" ") || (oneField && cut.delimiter.equals(usual))));
        if (!sure || cut.header().hasValue()) {
            long first = cut.titles.get(0).number;
            throw new JobException(name + ", line " + first
                    + ": this may be the header, or a title above it. To start at line "
                    + cut.header().number + ", add --skip-lines " + (cut.header().number - 1)
                    + "; to start here, --skip-lines " + (first - 1) + ", and quote the values that hold a delimiter");
        }
    }

    /** A line such as "Region:,North" is cut as a header is. The real one then shows by the values below it. */
    private static void checkIfCaption(String name, Cut cut) {
        Line header = cut.header();
        List<Line> rows = cut.rows().stream()
                .filter(row -> !row.fields.stream().allMatch(String::isBlank))
                .limit(2)
                .toList();
        if (rows.size() < 2 || rows.get(0).hasValue() || !rows.get(1).hasValue()) {
            return;
        }
        long next = rows.get(0).number;
        if (header.fields.get(0).strip().endsWith(":") || (!cut.titles.isEmpty() && header.number + 1 < next)) {
            throw new JobException(name + ", line " + header.number
                    + ": this may be the header, or part of a title. To start at line " + next + ", add --skip-lines "
                    + (next - 1) + "; to start here, --skip-lines " + (header.number - 1));
        }
    }

    /** A table may have a column for each year or day, but then its values are none. */
    private static void checkHeader(String name, Cut cut) {
        List<String> names = cut.header().fields;
        long periods = names.stream().filter(TableStart::isPeriod).count();
        for (int column = 0; column < names.size(); column++) {
            int index = column;
            String text = names.get(index);
            List<String> below = cut.rows().stream()
                    .filter(row ->
                            index < row.fields.size() && !row.fields.get(index).isBlank())
                    .map(row -> row.fields.get(index))
                    .toList();
            // One year alone may as well be an id or an amount.
            boolean period = isPeriod(text)
                    && (periods > 1 || !text.strip().matches("\\d+"))
                    && !below.isEmpty()
                    && below.stream().noneMatch(TableStart::isPeriod);
            if ((Header.isValue(text) && !period) || below.contains(text) || isCodeLike(text, below)) {
                throw new JobException(name + ", line " + cut.header().number + ": " + Settings.show(text)
                        + " looks like a value, not like the name of a column. If the file has no header, add --header no;"
                        + " if this is its header, --header yes; if that is further down, --skip-lines N");
            }
        }
    }

    /** Whether a text has letters and digits, and is built like all the values below it, as A-17 above B-204. */
    private static boolean isCodeLike(String text, List<String> below) {
        String shape = shape(text);
        return shape.contains("0")
                && shape.codePoints().anyMatch(Character::isLetter)
                && !below.isEmpty()
                && below.stream().allMatch(value -> shape(value).equals(shape));
    }

    private static String shape(String text) {
        return text.strip().replaceAll("\\d+", "0").replaceAll("\\p{Lu}", "A");
    }

    private static boolean isPeriod(String text) {
        return text.strip().matches("(\\d{1,2}[-/.]){0,2}(19|20)\\d\\d([-/.]\\d{1,2}){0,2}|\\d{1,2}/\\d{1,2}/\\d\\d");
    }
}
