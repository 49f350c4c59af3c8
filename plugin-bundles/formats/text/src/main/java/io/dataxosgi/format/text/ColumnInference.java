package io.dataxosgi.format.text;

import io.dataxosgi.kit.file.keys.CopyKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.column.ColumnUnion;
import io.dataxosgi.kit.format.text.Fields;
import io.dataxosgi.kit.format.text.Header;
import io.dataxosgi.kit.format.text.RecordScanner;
import io.dataxosgi.kit.format.text.RowWidth;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads files to their ends for {@code copy}. It finds their columns, and fails at a line that may be no row. */
final class ColumnInference {

    /** The types that keep a text or bytes as they come, unlike uuid or bit, which parse them. */
    private static final Pattern PLAIN_TYPE = Pattern.compile("char|text|clob|string|bytea|blob|binary|raw|image");

    private final CopyOptions options;
    private final TableStart start;
    private final List<Schema.Column> target;
    private final List<ColumnGuess> columns = new ArrayList<>();
    private final ColumnUnion union = new ColumnUnion();
    private final boolean hasHeader;
    private final boolean doubtsHeader;
    /** Those of the current file, and for each its place among all columns. */
    private List<String> names = List.of();

    private int[] places = {};
    private final Map<String, String> remarks = new HashMap<>();

    /** The first row is judged last, to see whether it alone has text where the others have values. */
    private List<ColumnGuess.Value> firstRow = List.of();

    private String firstPlace = "";

    /** Takes the columns of the target, if it has them already. */
    ColumnInference(CopyOptions options, TableStart start, List<Schema.Column> target) {
        this.target = target;
        this.options = options;
        this.start = start;

        this.hasHeader = options.hasHeader();
        this.doubtsHeader = options.header().isEmpty();
    }

    void read(String file, Header header, RecordScanner scanner) throws IOException {
        expect(header);
        RowWidth width = new RowWidth(header.names());
        Fields fields = scanner.fields();
        boolean doubtsBlankRows = options.skipsBlankRows(start).isEmpty();
        String label = "";
        long labelLine = 0;
        long rows = 0;
        while (scanner.next()) {
            if (width.isGap(fields, hasHeader ? 0 : start.width())) {
                continue;
            }
            if (fields.isBlank()) {
                if (doubtsBlankRows) {
                    throw refusal(
                            file,
                            scanner.line(),
                            "the row has no values. If it is only an empty line of the"
                                    + " sheet, add --blank-rows skip; if it is a row of NULLs, --blank-rows keep");
                }
                continue;
            }
            String first = fields.get(0);
            check(file, scanner, width, first);
            add(file, scanner.line(), fields);
            label = first.isEmpty() && fields.size() > 1 ? fields.get(1) : first;
            labelLine = scanner.line();
            rows++;
        }
        if (rows > 2 && start.width() > 1 && Names.isTotal(label) && !options.keepsTotals()) {
            throw refusal(
                    file,
                    labelLine,
                    "the last row starts with " + Settings.show(label)
                            + ", so it may only sum up the others; remove it, or add --totals keep");
        }
    }

    private void expect(Header header) {
        names = hasHeader ? header.names() : Collections.nCopies(start.width(), "");
        places = union.add(
                header.place(),
                names.stream()
                        .map(name -> new Schema.Column(name.strip(), Kind.TEXT))
                        .toList());
        for (Schema.Column added :
                union.columns().subList(columns.size(), union.columns().size())) {
            ColumnGuess column = new ColumnGuess(options.nullFormat().isEmpty());
            column.goesTo(targetKind(added.name(), columns.size()));
            columns.add(column);
        }
    }

    /** Whether the files must be read by the names of their columns. */
    boolean goesByName() {
        return union.differs();
    }

    /** By a column's name, why it stays text. Known after {@link #columns}. */
    Map<String, String> remarks() {
        return remarks;
    }

    private Kind targetKind(String name, int index) {
        if (!hasHeader) {
            return target.size() == start.width() ? target.get(index).kind() : Kind.NULL;
        }
        return target.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .map(Schema.Column::kind)
                .findFirst()
                .orElse(Kind.NULL);
    }

    private void check(String file, RecordScanner scanner, RowWidth width, String first) {
        Fields fields = scanner.fields();
        DataException fault = scanner.fault();
        width.learn(fields);
        if (fault != null || !width.fits(fields) || (!hasHeader && fields.size() != start.width())) {
            throw refusal(
                    file,
                    scanner.line(),
                    (fault == null ? width.describe(fields) : fault.getMessage())
                            + "; mend the file, check --delimiter, --encoding and --skip-lines, or write a job for it");
        }
        if (doubtsHeader
                && fields.size() == names.size()
                && first.replace("\ufeff", "").equals(names.get(0))
                && fields.subList(1, names.size()).equals(names.subList(1, names.size()))) {
            throw refusal(
                    file,
                    scanner.line(),
                    "the header stands here again; remove it, or if it is a row, add --header yes");
        }
    }

    private void add(String file, long line, Fields fields) {
        int count = Math.min(places.length, fields.size());
        if (firstRow.isEmpty() && !union.differs()) {
            firstRow = IntStream.range(0, count)
                    .mapToObj(field -> value(file, line, fields, field))
                    .toList();
            firstPlace = file + ", line " + line;
            return;
        }
        for (int field = 0; field < count; field++) {
            ColumnGuess column = columns.get(places[field]);
            if (column.wantsMore() && !column.knows(fields, field)) {
                column.add(value(file, line, fields, field));
            }
        }
    }

    private static ColumnGuess.Value value(String file, long line, Fields fields, int field) {
        return new ColumnGuess.Value(
                fields.isNull(field) ? null : fields.get(field), fields.isQuoted(field), file, line);
    }

    /** Fails if the first row looks like a second header, or like the units of the columns. */
    private void addFirstRow() {
        int spoilt = 0;
        int kept = 0;
        int filled = 0;
        for (int field = 0; field < firstRow.size(); field++) {
            ColumnGuess column = columns.get(field);
            boolean typed = column.isTyped();
            column.add(firstRow.get(field));
            if (firstRow.get(field).text() != null) {
                filled++;
                spoilt += typed && column.isText() ? 1 : 0;
                kept += column.isTyped() ? 1 : 0;
            }
        }
        boolean sparse = filled < firstRow.size() && filled == spoilt;
        if (doubtsHeader && kept == 0 && spoilt > (start.padded() || sparse ? 0 : 1)) {
            throw new JobException(firstPlace + ": this row has text where all others have numbers or dates. If it is"
                    + " the header, add --skip-lines " + (start.skipLines() + 1)
                    + "; if it gives units, remove it; if it is a row, add --header yes");
        }
    }

    /** The reader's {@code column}. Called once, after the last file. */
    List<Map<String, Object>> columns() {
        addFirstRow();
        List<String> labels = labels();
        if (options.endpoint().names("columns").isEmpty()) {
            union.checkForRenaming();
        }
        Set<String> asText = CopyKeys.textColumns(options.endpoint());

        for (String name : asText) {
            if (!name.equals("*") && labels.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new JobException(
                        "--text names " + Settings.show(name) + ", but the columns are " + String.join(", ", labels));
            }
        }
        Conventions conventions = new Conventions(options, start.delimiter());
        for (int index = 0; index < labels.size(); index++) {
            String label = labels.get(index);
            Kind wanted = target.stream()
                    .filter(column -> column.name().equalsIgnoreCase(label)
                            && PLAIN_TYPE.matcher(column.type()).find())
                    .map(Schema.Column::kind)
                    .findFirst()
                    .orElse(Kind.NULL);
            if (wanted == Kind.TEXT || asText.contains("*") || asText.contains(label)) {
                columns.get(index).keepAsText();
            } else if (wanted == Kind.BYTES) {
                columns.get(index).requireBytes(label);
            }
            columns.get(index).tell(conventions);
        }
        List<Map<String, Object>> entries = new ArrayList<>();
        for (int index = 0; index < labels.size(); index++) {
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("name", labels.get(index));
            if (!goesByName()) {
                entry.put("index", index);
            }
            entry.putAll(columns.get(index).describe(labels.get(index), conventions));
            entries.add(entry);
            String label = labels.get(index);
            columns.get(index)
                    .remark()
                    .filter(remark -> "string".equals(entry.get("type")))
                    .ifPresent(remark -> remarks.put(label, remark));
        }
        return entries;
    }

    /** A name that is blank or taken gets the column's number. A delimiter at the end of each line makes no column. */
    private List<String> labels() {
        names = union.columns().stream().map(Schema.Column::name).toList();
        if (!hasHeader && target.size() == names.size()) {
            return target.stream().map(Schema.Column::name).toList();
        }
        int count = names.size();
        while (hasHeader
                && count > 1
                && names.get(count - 1).isBlank()
                && columns.get(count - 1).isEmpty()) {
            count--;
        }
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> labels = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            labels.add(Names.unused(names.get(index), index, taken));
        }
        return labels;
    }

    private static JobException refusal(String file, long line, String reason) {
        return new JobException(file + ", line " + line + ": " + reason);
    }
}
