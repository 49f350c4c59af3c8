package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.bytes.ReadBuffer;
import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.io.InputStream;

/** Cuts UTF-8 text into the JSON of its rows without parsing it, so that memory does not grow with the file. */
final class RowCutter implements RecordRange.Pass {
    private enum Shape {
        /** One row to a line. */
        LINES,
        /** The elements of one array. */
        ARRAY,
        /** Objects that span lines, as jq prints them. */
        OBJECTS
    }

    private static final int END = -1;
    private static final long LINE_FEEDS = ByteWords.repeat('\n');
    private static final long RETURNS = ByteWords.repeat('\r');

    private final String name;
    private final ReadBuffer buffer;
    private final int maxRowSize;
    private final RecordRange range;
    private final Shape shape;
    private int start;
    private int end;
    private int position;
    private long line;
    private long nextLine;
    private boolean begun;
    private boolean closed;

    /** Takes a value of {@code layout}, and a stream that begins where the range does. */
    RowCutter(String name, InputStream utf8, String layout, int maxRowSize, RecordRange range) throws IOException {
        this.name = name;
        this.range = range;
        nextLine = range.line();
        // Beyond the row, there is room for the bytes that are peeked at.
        this.buffer = new ReadBuffer(utf8, 1 << 16, maxRowSize + 3);
        this.maxRowSize = maxRowSize;
        if (range.start() == 0 && peek(0) == 0xef && peek(1) == 0xbb && peek(2) == 0xbf) {
            position += 3;
        }
        int first = skipBlanks();
        if (first == '[' && !layout.equals("lines")) {
            shape = Shape.ARRAY;
            position++;
        } else if (first != END && layout.equals("array")) {
            throw failure("the file does not start with [; if it has a row on each line, set \"layout\": \"lines\"");
        } else {
            boolean spanning = first == '{' && (peek(1) == '\n' || peek(1) == '\r');
            shape = spanning && !layout.equals("lines") ? Shape.OBJECTS : Shape.LINES;
        }
    }

    /** If so, a row that is not JSON leaves the next ones as they are. */
    boolean hasRowOnEachLine() {
        return shape == Shape.LINES;
    }

    /** Has a parser find the values of the current row. They last until the next call of {@link #next}. */
    void parseBy(RowParser parser) {
        parser.parse(buffer.bytes(), start, end);
    }

    /** Shows the current row, or throws {@link DataException}. */
    void showTo(KeyInference keys) {
        if (!Utf8.isValid(buffer.bytes(), start, end)) {
            throw new DataException(
                    DataException.INVALID_BYTES,
                    "the row is not valid text; set encoding (in copy, --encoding) to the file's character set");
        }
        keys.see(buffer.bytes(), start, end);
    }

    String text() {
        return new String(buffer.bytes(), start, end - start, UTF_8);
    }

    @Override
    public boolean passTo(long target) throws IOException {
        while (skipBlanks() != END && offset() < target) {
            next();
        }
        return peek(0) != END;
    }

    @Override
    public long offset() {
        return range.start() + buffer.start() + position;
    }

    @Override
    public long nextLine() {
        return nextLine;
    }

    /** Where the current row starts. */
    long line() {
        return line;
    }

    /** Returns false after the last row. */
    boolean next() throws IOException {
        if (shape == Shape.ARRAY ? !toNextElement() : (skipBlanks() == END || offset() >= range.end())) {
            return false;
        }
        line = nextLine;
        if (shape == Shape.LINES) {
            cutLine();
        } else {
            cutValue();
        }
        end = position;
        if (end - start > maxRowSize) {
            throw tooLong();
        }
        return true;
    }

    private boolean toNextElement() throws IOException {
        int next = skipBlanks();
        if (!closed && next == ']') {
            closed = true;
            position++;
            next = skipBlanks();
        }
        if (closed) {
            if (next != END) {
                throw failure(
                        "there is more after the array; if each line is a row that is an array, set \"layout\": \"lines\"");
            }
            return false;
        }
        if (begun && next == ',') {
            position++;
            next = skipBlanks();
        } else if (begun && next != END) {
            throw failure("a comma is missing between two rows; mend the file");
        }
        if (next == END) {
            throw cutOff();
        }
        begun = true;
        return true;
    }

    private void cutLine() throws IOException {
        do {
            position = buffer.find(position, LINE_FEEDS, LINE_FEEDS, RETURNS);

        } while (position == buffer.limit() && fill());
    }

    private void cutValue() throws IOException {
        int depth = 0;
        boolean quoted = false;
        for (int next = peek(0); quoted || depth > 0 || (next != ',' && next != ']'); next = peek(0)) {
            if (next == END) {
                throw cutOff();
            }
            // Apart, since a peek may move the position.
            int length = quoted && next == '\\' && peek(1) != END ? 2 : 1;
            position += length;
            nextLine += next == '\n' ? 1 : 0;
            if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && (next == '{' || next == '[')) {
                depth++;
            } else if (!quoted && (next == '}' || next == ']') && --depth <= 0) {
                return;
            }
        }
    }

    /** Returns the first other byte, at which the next row starts. */
    private int skipBlanks() throws IOException {
        while (true) {
            start = position;
            int next = peek(0);
            if (next != ' ' && next != '\t' && next != '\r' && next != '\n') {
                return next;
            }
            nextLine += next == '\n' || (next == '\r' && peek(1) != '\n') ? 1 : 0;
            position++;
        }
    }

    private int peek(int ahead) throws IOException {
        while (position + ahead >= buffer.limit()) {
            if (!fill()) {
                return END;
            }
        }
        return buffer.bytes()[position + ahead] & 0xff;
    }

    /** Keeps the current row, and reads on. */
    private boolean fill() throws IOException {
        if (buffer.ended()) {
            return false;
        }
        if (!buffer.advance(start)) {
            throw tooLong();
        }
        position -= start;
        start = 0;
        return true;
    }

    private JobException tooLong() {
        return new JobException(name + ", line " + line + ": the row is longer than " + maxRowSize
                + " bytes. The file must be an array of"
                + " rows or have one on each line, and not wrap them in an object; or else raise maxRowSize");
    }

    private JobException cutOff() {
        return failure(
                "the file ends in the middle of its JSON; it is cut off, or a quote or a bracket is never closed");
    }

    private JobException failure(String reason) {
        return new JobException(name + ", line " + nextLine + ": " + reason);
    }
}
