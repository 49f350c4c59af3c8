package io.dataxosgi.format.json;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Cuts UTF-8 text into the JSON of its rows without parsing it, so that memory does not grow with the file. */
final class RowCutter {
    private enum Shape {
        /** One row to a line. */
        LINES,
        /** The elements of one array. */
        ARRAY,
        /** Objects that span lines, as jq prints them. */
        OBJECTS
    }

    private static final int END = -1;

    private final String name;
    private final InputStream in;
    private final int maxRowSize;
    private final Shape shape;
    private byte[] bytes = new byte[1 << 16];
    private int start;
    private int end;
    private int position;
    private int limit;
    private long line;
    private long nextLine = 1;
    private boolean begun;
    private boolean closed;

    /** Takes a value of {@code layout}. */
    RowCutter(String name, InputStream utf8, String layout, int maxRowSize) throws IOException {
        this.name = name;
        this.in = utf8;
        this.maxRowSize = maxRowSize;
        if (peek(0) == 0xef && peek(1) == 0xbb && peek(2) == 0xbf) {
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

    /** Whether a row that is not JSON leaves the next ones as they are. */
    boolean survivesDamage() {
        return shape == Shape.LINES;
    }

    /** The current row, until the next call of {@link #next}. */
    ByteBuffer row() {
        return ByteBuffer.wrap(bytes, start, end - start);
    }

    /** Where the current row starts. */
    long line() {
        return line;
    }

    /** Returns false after the last row. */
    boolean next() throws IOException {
        if (shape == Shape.ARRAY ? !toNextElement() : skipBlanks() == END) {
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
            int at = position;
            while (at < limit && bytes[at] != '\n' && bytes[at] != '\r') {
                at++;
            }
            position = at;
        } while (position == limit && fill());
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
        while (position + ahead >= limit) {
            if (!fill()) {
                return END;
            }
        }
        return bytes[position + ahead] & 0xff;
    }

    /** Keeps the current row, and reads on. */
    private boolean fill() throws IOException {
        if (position - start > maxRowSize) {
            throw tooLong();
        }
        if (limit == bytes.length) {
            byte[] target = limit - start > bytes.length / 2
                    ? new byte[(int) Math.min(2L * bytes.length, maxRowSize + (1L << 17))]
                    : bytes;
            System.arraycopy(bytes, start, target, 0, limit - start);
            bytes = target;
            position -= start;
            limit -= start;
            start = 0;
        }
        int count = in.read(bytes, limit, bytes.length - limit);
        limit += Math.max(0, count);
        return count >= 0;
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
