package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.column.Advice;
import io.dataxosgi.kit.format.column.DateForms;
import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.kit.format.stream.TextStreams;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.RowCount;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rows of one file, or of one entry of an archive. */
final class TextFile {
    private static final int SAMPLE_SIZE = 20;

    private final String name;
    private final RecordScanner scanner;
    private final Fields fields;
    private final CsvSyntax syntax;
    private final RowLayout layout;
    private final Context context;

    /** The split, for the names that the other files have. */
    private final State split;

    /** What the start of a file says about its rows. */
    record Top(Header header, RowMapper mapper, RowWidth width) {}

    TextFile(String name, RecordScanner scanner, RowLayout layout, State split, Context context) {
        this.split = split;
        this.name = name;
        this.scanner = scanner;
        this.fields = scanner.fields();
        this.syntax = layout.syntax();
        this.layout = layout;
        this.context = context;
    }

    /** Sends or rejects every row. */
    void read(Bookmark bookmark, RowSender out) throws IOException {
        Optional<Header> header = skipToRows();
        if (header.isPresent()) {
            read(topOf(header.get()), true, bookmark, out);
        }
    }

    /** Reads as much as the scanner of a later range needs to know. */
    Top top() throws IOException {
        Top top = topOf(skipToRows().orElseThrow());
        while (layout.checksWidth() && !top.width().isSettled() && scanner.next()) {
            learnWidth(top);
        }
        return top;
    }

    /** Sends or rejects the rows after a top, which may have come from another scanner. */
    void read(Top top, boolean atTop, Bookmark bookmark, RowSender out) throws IOException {
        boolean skipBlank = layout.skipsBlankRows();
        boolean checked = layout.checksWidth();
        boolean first = atTop;
        nameSource(top, out);
        while (nextRow(skipBlank)) {
            if (checked && !top.width().isSettled()) {
                learnWidth(top);
            }
            if (bookmark.admits(out)
                    && !(syntax.skipEmpty()
                            && top.width().isGap(fields, top.mapper().width()))) {
                send(top, checked, first, out);
            }
            first = false;
        }
    }

    /** Counts the rows as {@link #read} does for its bookmark. */
    void count(RowCount count) throws IOException {
        boolean skipBlank = layout.skipsBlankRows();
        if (skipToRows().isPresent()) {
            while (count.wantsMore() && nextRow(skipBlank)) {
                count.add(fields::values);
            }
        }
    }

    private void nameSource(Top top, RowSender out) {
        out.source(
                name,
                layout.usesNames()
                                || (layout.comparesHeaders() && layout.columns().isEmpty())
                        ? top.header().names()
                        : List.of());
    }

    private boolean nextRow(boolean skipBlank) throws IOException {
        while (scanner.next()) {
            if (!skipBlank || fields.size() == 1 || !fields.isBlank()) {
                return true;
            }
        }
        return false;
    }

    private void learnWidth(Top top) {
        if (scanner.fault() == null && fields.size() >= top.mapper().width() && !fields.isWhite()) {
            top.width().learn(fields);
        }
    }

    private void send(Top top, boolean checked, boolean first, RowSender out) {
        out.line(scanner.line());
        DataException fault = scanner.fault();
        // The mapper has its own words for a row that lacks a column.
        if (fault == null
                && checked
                && !top.width().fits(fields)
                && fields.size() >= top.mapper().width()
                && !fields.isWhite()) {
            // By these names a replay tells whether the row was mended.
            out.source(name, top.width().names());
            out.line(scanner.line());
            out.reject(top.width().fault(fields), fields.values());
            nameSource(top, out);
            return;
        }
        if (fault != null) {
            out.reject(fault, fields.values());
            return;
        }
        try {
            top.mapper().map(fields, out);
        } catch (DataException e) {
            Optional<String> advice = Optional.of("if this is a header or a title, set skipHeader or skipLines");
            out.reject(first && looksLikeHeading() ? Advice.add(e, advice) : e, fields.values());
            return;
        }
        out.send();
    }

    void scan(TextInput.Visitor visitor) throws IOException {
        Optional<Header> header = skipToRows();
        if (header.isPresent()) {
            visitor.visit(name, header.get(), scanner);
        }
    }

    private boolean looksLikeHeading() {
        return fields.stream().noneMatch(field -> !field.isEmpty() && Character.isDigit(field.charAt(0)));
    }

    /**
     * Looks at the header and the first rows, to fail early on a file that the settings do not describe.
     *
     * @param doubts whether to fail on a file that can be read as the settings say, but seems to be meant otherwise
     * @param delimiterIsNamed whether the job says what the delimiter is
     * @return the header, if there is one and the first row is as wide
     */
    Optional<Header> probe(boolean doubts, boolean delimiterIsNamed, DateForms dates) throws IOException {
        Optional<Header> header = skipToRows();
        if (header.isEmpty()) {
            context.warn("a file is empty, or ends before the header or the lines to skip; it gives no rows");
            return header;
        }
        if (doubts && layout.hasHeader()) {
            checkHeader(header.get());
        }
        RowMapper mapper = new RowMapper(layout, header.get(), context);
        int width = mapper.width();
        Set<Optional<String>> advice = new HashSet<>();
        List<List<String>> firstRows = new ArrayList<>();
        boolean readable = false;
        for (int row = 0; row < SAMPLE_SIZE && scanner.next(); row++) {
            if (doubts && scanner.line() == 1) {
                checkForSeparatorLine();
            }
            mapper.showDates(fields, dates);
            if (row < 2) {
                firstRows.add(List.copyOf(fields));
            }
            advice.add(Advice.onDelimiter(fields, syntax.delimiter()));
            readable |= fields.size() >= width && scanner.fault() == null;
        }
        if (doubts
                && firstRows.size() == 2
                && !layout.usesNames()
                && header.get().groups(firstRows.get(0), firstRows.get(1))) {
            throw new JobException(
                    header.get().place() + ": the header has gaps, and the row below it looks like the real one."
                            + " If so, set \"skipLines\": " + (layout.skipLines() + 1) + TextStreams.OR_TRUST);
        }
        Optional<String> unanimous = advice.size() == 1 ? advice.iterator().next() : Optional.empty();
        String delimiter = Settings.show(syntax.delimiter());
        if (unanimous.isPresent() && !readable) {
            throw new JobException(
                    name + ": the first rows cannot be cut into the columns at " + delimiter + "; " + unanimous.get());
        }
        if (unanimous.isPresent() && width == 1 && doubts && !delimiterIsNamed) {
            throw new JobException(name + ": the job names no delimiter, and the first rows seem to have another than "
                    + delimiter + "; " + unanimous.get() + ", and if not, \"fieldDelimiter\": " + delimiter);
        }
        return header.filter(found -> !found.names().isEmpty()
                && (firstRows.isEmpty()
                        || firstRows.get(0).size() == found.names().size()));
    }

    private void checkHeader(Header header) {
        checkForSeparatorLine();
        if (layout.usesNames()) {
            return;
        }
        if (header.isTitle()) {
            throw new JobException(header.place() + ": the header has text in its first field alone. If that is a title"
                    + " above the header, set \"skipLines\": " + scanner.line() + TextStreams.OR_TRUST);
        }
        if (scanner.line() > layout.skipLines() + 1L && header.names().stream().anyMatch(Header::isValue)) {
            throw new JobException(header.place() + ": skipHeader would drop this record, which follows empty lines or"
                    + " comments and looks like a row. If it is one, remove skipHeader" + TextStreams.OR_TRUST);
        }
    }

    private void checkForSeparatorLine() {
        Header.separatorIn(String.join(syntax.delimiter(), fields)).ifPresent(separator -> {
            throw new JobException(name + ", line " + scanner.line() + ": this line only tells Excel the delimiter; set"
                    + " \"skipLines\": " + scanner.line() + " and \"fieldDelimiter\": " + Settings.show(separator));
        });
    }

    /** Returns the header, with no names if none is expected; or nothing if the file ends before it. */
    private Optional<Header> skipToRows() throws IOException {
        for (int line = 0; line < layout.skipLines(); line++) {
            if (!scanner.skipLine()) {
                return Optional.empty();
            }
        }
        if (!layout.hasHeader()) {
            return Optional.of(new Header(name, List.of()));
        }
        while (scanner.next()) {
            if (!layout.usesNames() || !fields.isWhite()) {
                return Optional.of(new Header(name + ", line " + scanner.line(), List.copyOf(fields)));
            }
        }
        return Optional.empty();
    }

    /** Divides the file, with whatever stands above the rows in the first range. */
    List<RecordRange> cut(long size, long count) throws IOException {
        return skipToRows().isEmpty() ? List.of(RecordRange.ALL) : RecordRange.cut(scanner, size, count);
    }

    private Top topOf(Header header) {
        return new Top(
                header, new RowMapper(layout.forHeader(header, split), header, context), new RowWidth(header.names()));
    }
}
