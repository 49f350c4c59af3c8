package io.dataxosgi.format.excel;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.ColumnUnion;
import io.dataxosgi.kit.format.columnar.ColumnarFile;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The table in one sheet: its header, its rows, and the types that hold their values. */
final class SheetTable implements ColumnarFile {
    private static final int MOST_TITLES = 10;

    private final InputFile file;
    private final Config config;
    private final Workbook workbook;
    private final int tab;
    private final List<String> names = new ArrayList<>();

    /** The number of the last row above the values. */
    private long top;

    private int firstColumn;

    /** What the start of a sheet shows of a row. */
    private record Line(long number, int first, int filled, List<@Nullable String> texts, boolean hasValue) {}

    SheetTable(InputFile file, Config config) throws IOException {
        this.file = file;
        this.config = config;
        this.workbook = Workbook.open(file, config);
        try {
            this.tab = chooseTab();
            findHeader(firstLines());
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    private int chooseTab() throws IOException {
        List<String> all = workbook.tabs().stream().map(Workbook.Tab::name).toList();
        if (all.isEmpty()) {
            throw new IOException("it has no sheet");
        }
        Optional<String> wanted = Settings.filled(config, ExcelFormat.SHEET);
        if (wanted.isPresent() && Names.indexOf(wanted.get(), all) < 0) {
            throw new JobException(
                    file.label() + " has no sheet " + Settings.show(wanted.get()) + ", only " + shown(all));
        }
        if (wanted.isPresent() || all.size() == 1) {
            return wanted.map(name -> Names.indexOf(name, all)).orElse(0);
        }
        List<String> filled = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            if (!workbook.tabs().get(index).hidden() && nextFilled(workbook.sheet(index), 0)) {
                filled.add(all.get(index));
            }
        }
        if (filled.size() > 1) {
            throw new JobException(file.label() + " has values in the sheets " + shown(filled)
                    + "; choose one with sheet (in copy, --sheet)");
        }
        return filled.isEmpty() ? 0 : all.indexOf(filled.get(0));
    }

    private static String shown(List<String> names) {
        return names.stream().map(Settings::show).collect(joining(", "));
    }

    private boolean nextFilled(Sheet sheet, long after) throws IOException {
        while (sheet.next()) {
            if (sheet.number() > after && (sheet.width() > 0 || workbook.isOwn())) {
                return true;
            }
        }
        return false;
    }

    private List<Line> firstLines() throws IOException {
        List<Line> lines = new ArrayList<>();
        Sheet sheet = workbook.sheet(tab);
        while (lines.size() <= MOST_TITLES
                && nextFilled(sheet, config.find(ExcelFormat.SKIP_LINES).orElse(0))) {
            List<@Nullable String> texts = new ArrayList<>();
            boolean hasValue = false;
            for (int column = 0; column < sheet.width(); column++) {
                hasValue |= sheet.cell(column).kind != Kind.TEXT && sheet.cell(column).kind != Kind.NULL;
                texts.add(sheet.cell(column).text());
            }
            int first = (int) texts.stream().takeWhile(Objects::isNull).count();
            lines.add(new Line(
                    sheet.number(),
                    first,
                    (int) texts.stream().filter(Objects::nonNull).count(),
                    texts,
                    hasValue));
        }
        return lines;
    }

    private void findHeader(List<Line> lines) {
        if (lines.isEmpty()) {
            return;
        }
        boolean hasHeader = config.find(ExcelFormat.SKIP_HEADER).orElse(true);
        boolean seeksTitles = hasHeader && !workbook.isOwn() && !config.has(ExcelFormat.SKIP_LINES);
        int titles = (int) lines.stream()
                .takeWhile(line -> seeksTitles && line.filled == 1)
                .count();
        List<Line> table = titles == 0
                        || titles == lines.size()
                        || !areTitles(lines.subList(0, titles), lines.subList(titles, lines.size()))
                ? lines
                : lines.subList(titles, lines.size());
        Line header = table.get(0);
        if (seeksTitles) {
            checkIfCaption(table);
        }
        if (hasHeader && !config.has(ExcelFormat.SKIP_HEADER) && !workbook.isOwn()) {
            checkHeader(table);
        }
        top = hasHeader ? header.number : header.number - 1;
        firstColumn = table.stream().mapToInt(Line::first).min().orElseThrow();
        int end = table.stream().mapToInt(line -> line.texts.size()).max().orElseThrow();
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int column = firstColumn; column < end; column++) {
            String text = hasHeader && column < header.texts.size() ? header.texts.get(column) : null;
            names.add(Names.unused(text == null ? "" : text, names.size(), taken));
        }
    }

    /** Rows with one cell may also be the header and the first rows of a table whose other cells are empty. */
    private boolean areTitles(List<Line> titles, List<Line> table) {
        Line last = titles.get(titles.size() - 1);
        Line header = table.get(0);
        if (last.number + 1 < header.number) {
            return true;
        }
        if (titles.size() == 1 && last.first > header.first && header.filled == 2) {
            // Above an index, the header has no name.
            return false;
        }
        boolean sentence = titles.size() == 1 && header.filled > 2;
        if (header.hasValue || !(sentence || table.stream().anyMatch(Line::hasValue))) {
            throw refusal(
                    titles.get(0).number,
                    "this may be the header, or a title above it. To start at row " + header.number
                            + ", set skipLines (in copy, --skip-lines) to " + (header.number - 1)
                            + "; to start here, to " + (titles.get(0).number - 1));
        }
        return true;
    }

    /** A line such as "Region: North" is cut as a header is. */
    private void checkIfCaption(List<Line> table) {
        Line header = table.get(0);
        if (table.size() > 2
                && !table.get(1).hasValue
                && table.get(2).hasValue
                && (header.number + 1 < table.get(1).number
                        || String.valueOf(header.texts.get(header.first)).endsWith(":"))) {
            throw refusal(
                    header.number,
                    "this may be the header, or part of a title. To start at row " + table.get(1).number
                            + ", set skipLines (in copy, --skip-lines) to " + (table.get(1).number - 1)
                            + "; to start here, to " + (header.number - 1));
        }
    }

    private void checkHeader(List<Line> table) {
        Line header = table.get(0);
        if (header.hasValue) {
            throw refusal(
                    header.number,
                    "this row has numbers or dates, so it may be no header. If the sheet has none, set skipHeader to false"
                            + " (in copy, --header no); if this is it, to true (--header yes); if it is further down, set skipLines (--skip-lines)");
        }
        if (table.size() > 2
                && !config.has(ExcelFormat.SKIP_LINES)
                && !table.get(1).hasValue
                && table.get(1).filled > header.filled
                && table.get(2).hasValue) {
            throw refusal(
                    header.number,
                    "this row has gaps, and the next looks like the real header. If so, set skipLines (in copy, --skip-lines) to "
                            + header.number + "; if not, to " + (header.number - 1));
        }
    }

    private JobException refusal(long row, String reason) {
        return new JobException(file.label() + ", sheet "
                + Settings.show(workbook.tabs().get(tab).name()) + ", row " + row + ": " + reason);
    }

    @Override
    public List<Schema.Column> fields() {
        return names.stream().map(name -> new Schema.Column(name, Kind.NULL)).toList();
    }

    /** Reads the whole sheet, which also finds any damage before a row is written. */
    @Override
    public List<Schema.Column> typedFields() throws IOException {
        List<Schema.Column> columns = new ArrayList<>(fields());
        Kind[] last = new Kind[names.size()];
        Sheet sheet = workbook.sheet(tab);
        long total = 0;
        for (long rows = 0; nextRow(sheet); rows++) {
            for (int field = 0; field < last.length; field++) {
                TypedValue cell = cell(sheet, field);
                if (cell.kind != last[field] && cell.fault == null) {
                    last[field] = cell.kind;
                    columns.set(
                            field,
                            ColumnUnion.wider(
                                    columns.get(field),
                                    new Schema.Column(
                                            "",
                                            cell.kind,
                                            0,
                                            -1,
                                            true,
                                            cell.kind == Kind.DATE_TIME ? "datetime" : "")));
                }
            }
            TypedValue label = sheet.cell(sheet.cell(firstColumn).kind == Kind.NULL ? firstColumn + 1 : firstColumn);
            total = rows > 1
                            && label.kind == Kind.TEXT
                            && label.length < 20
                            && Names.isTotal(requireNonNull(label.text()))
                    ? sheet.number()
                    : 0;
        }
        if (total > 0 && names.size() > 1 && !workbook.isOwn() && !config.get(ExcelFormat.KEEP_TOTALS)) {
            throw refusal(
                    total,
                    "the last row is called a total, so it may only sum up the others; remove it, or set keepTotals (in copy, --totals keep)");
        }
        return columns;
    }

    private TypedValue cell(Sheet sheet, int field) {
        TypedValue cell = sheet.cell(firstColumn + field);
        if (cell.fault != null && config.find(TextReaderKeys.NULL_FORMAT).equals(Optional.ofNullable(cell.text()))) {
            cell.setNull();
        }
        return cell;
    }

    private boolean nextRow(Sheet sheet) throws IOException {
        if (!nextFilled(sheet, top)) {
            return false;
        }
        int outside = sheet.width() > firstColumn + names.size() ? sheet.width() - 1 : -1;
        for (int column = 0; column < firstColumn; column++) {
            outside = sheet.cell(column).kind == Kind.NULL ? outside : column;
        }
        if (outside >= 0) {
            throw refusal(
                    sheet.number(),
                    "the cell " + Sheet.letters(outside) + sheet.number()
                            + " has a value beside the table; name its column in the header, or clear it");
        }
        return true;
    }

    @Override
    public List<Block> blocks() {
        return List.of(new Block(file.size(), names.isEmpty() ? 0 : Block.UNCOUNTED));
    }

    @Override
    public Cursor read(int firstBlock, int endBlock, @Nullable TypedValue[] values) throws IOException {
        Sheet sheet = workbook.sheet(tab);
        return new Cursor() {
            @Override
            public boolean next() throws IOException {
                boolean there = nextRow(sheet);
                for (int field = 0; there && field < values.length; field++) {
                    TypedValue value = values[field];
                    if (value != null) {
                        value.borrow(cell(sheet, field));
                    }
                }
                return there;
            }

            @Override
            public double progress() {
                return sheet.progress();
            }

            @Override
            public long line() {
                return sheet.number();
            }
        };
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
