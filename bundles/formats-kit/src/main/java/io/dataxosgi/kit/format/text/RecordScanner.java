package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.bytes.ReadBuffer;
import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Cuts UTF-8 text into records and fields without decoding it.
 *
 * <p>It is written by hand because CSV libraries give a string for each field, which the row would turn back into
 * UTF-8. On 2 million rows of ten mixed columns (350 MB), it takes half the CPU time of FastCSV 4.4 or univocity 2.9:
 * 1.2 s against 2.4 s and 2.6 s.
 *
 * <p>A record that runs past the end of the buffer is scanned again once more is read, so no state lasts from one
 * buffer to the next, and a scanner may start at any record.
 */
public final class RecordScanner implements RecordRange.Pass {
    public static final String UNCLOSED = "unclosed quote";

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
    private static final int SAFE_FIELD_LENGTH = 100_000;
    private static final String QUOTE_ADVICE =
            "if quotes are data in this file, set csvReaderConfig.useTextQualifier to false";

    private final String name;
    private final CsvSyntax syntax;
    private final Charset declaredCharset;
    private final int maxRowSize;
    private final RecordRange range;
    private final ReadBuffer buffer;
    private final Fields fields;
    private final byte[] delimiter;
    private final byte[] quote;
    private final byte[] recordDelimiter;
    private final byte[] comment;
    private final long delimiterStart;
    private final long quoteStart;
    private final long lineEndStart;
    private final long otherLineEndStart;
    private final boolean escapesUnquoted;

    /** Whether the delimiter and the quote are single bytes, lines end as usual, and backslashes are data. */
    private final boolean usual;

    private int position;
    private long line;
    private long nextLine;
    private int innerLineEnds;
    private @Nullable DataException fault;
    private @Nullable Damage damage;

    /** The lines that a faulty quote ran over. No one can tell if they are rows, so each counts as a dirty one. */
    private record Damage(long lastLine, DataException fault) {}

    /** The stream gives UTF-8; the charset that it was transcoded from is only named in messages. */
    public RecordScanner(
            String name, InputStream utf8, CsvSyntax syntax, Charset declaredCharset, int bufferSize, int maxRowSize)
            throws IOException {
        this(name, utf8, syntax, declaredCharset, bufferSize, maxRowSize, RecordRange.ALL);
    }

    /** For a stream that begins where a range does. */
    RecordScanner(
            String name,
            InputStream utf8,
            CsvSyntax syntax,
            Charset declaredCharset,
            int bufferSize,
            int maxRowSize,
            RecordRange range)
            throws IOException {
        this.range = range;
        nextLine = range.line();
        this.name = name;
        this.syntax = syntax;
        this.declaredCharset = declaredCharset;
        this.maxRowSize = maxRowSize;
        fields = new Fields(syntax);
        delimiter = syntax.delimiter().getBytes(UTF_8);
        quote = syntax.quote().getBytes(UTF_8);
        recordDelimiter = syntax.recordDelimiter().getBytes(UTF_8);
        comment = syntax.comment().getBytes(UTF_8);
        delimiterStart = ByteWords.repeat(delimiter[0]);
        quoteStart = ByteWords.repeat(quote.length == 0 ? 0 : quote[0]);
        lineEndStart = ByteWords.repeat(recordDelimiter.length == 0 ? '\n' : recordDelimiter[0]);
        otherLineEndStart = recordDelimiter.length == 0 ? ByteWords.repeat('\r') : lineEndStart;
        escapesUnquoted = syntax.backslash() && quote.length == 0;
        usual = delimiter.length == 1
                && delimiter[0] != '\n'
                && delimiter[0] != '\r'
                && quote.length <= 1
                && recordDelimiter.length == 0
                && !syntax.backslash();
        // Beyond the row, there is room for its line end and for the byte that shows the line end to be complete.
        buffer = new ReadBuffer(
                utf8,
                Math.max(bufferSize, BYTE_ORDER_MARK.length),
                maxRowSize + Math.max(2, recordDelimiter.length) + 1);
        readMore();
        position = range.start() == 0 && buffer.has(0, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    }

    /** The same object for every record. */
    public Fields fields() {
        return fields;
    }

    /** The line on which the current record starts. */
    public long line() {
        return line;
    }

    @Override
    public long offset() {
        return range.start() + buffer.start() + position;
    }

    @Override
    public long nextLine() {
        return nextLine;
    }

    /** Only a pass from the start can tell a line end in quotes from a real one. */
    @Override
    public boolean passTo(long target) throws IOException {

        while (hasMore() && (offset() < target || isDamaged())) {
            int end = usual && !isDamaged()
                    ? buffer.find(position, quoteStart, lineEndStart, otherLineEndStart)
                    : buffer.limit();
            if (end < buffer.limit() && buffer.bytes()[end] != (byte) quoteStart && isComplete(end)) {
                position = end + lineEnd(end);
                nextLine++;
            } else {
                next();
            }
        }
        return hasMore();
    }

    private boolean isDamaged() {
        return damage != null && nextLine <= damage.lastLine();
    }

    /** Why the current record is dirty, if it is. */
    public @Nullable DataException fault() {
        return fault;
    }

    /** Skips one line, whatever quotes it holds. Returns false at the end of the text. */
    public boolean skipLine() throws IOException {
        while (hasMore()) {
            int end = buffer.find(position, lineEndStart, lineEndStart, otherLineEndStart);
            while (end < buffer.limit() && lineEnd(end) == 0) {
                end = buffer.find(end + 1, lineEndStart, lineEndStart, otherLineEndStart);
            }
            if (isComplete(end)) {
                position = end + lineEnd(end);
                nextLine++;
                return true;
            }
            readMore();
        }
        return false;
    }

    /** Moves to the next record. Returns false at the end of the text. */
    public boolean next() throws IOException {
        while (hasMore()) {
            Damage current = isDamaged() ? damage : null;
            if (current == null && buffer.has(position, comment)) {
                skipLine();
                continue;
            }
            int end = scanRecord(current == null);
            if (!isComplete(end)) {
                readMore();
                continue;
            }
            if (current != null) {
                fault = current.fault();
            } else if (fault != null && innerLineEnds > 0) {
                end = confineToFirstLine(fault);
            }
            int start = position;
            position = end + lineEnd(end);
            line = nextLine;
            nextLine += innerLineEnds + 1L;
            if (fields.size() > 1 || !syntax.skipEmpty() || !fields.isBlank()) {
                finish(start, end);
                return true;
            }
        }
        return false;
    }

    private boolean hasMore() throws IOException {
        if (position == buffer.limit() && !buffer.ended()) {
            readMore();
        }
        return position < buffer.limit() && offset() < range.end();
    }

    private boolean isComplete(int end) {
        return buffer.ended() || end + lineEnd(end) < buffer.limit();
    }

    private void readMore() throws IOException {
        if (!buffer.advance(position)) {
            throw refuse("the row is longer than " + maxRowSize + " bytes. Look for a quote that is never closed ("
                    + QUOTE_ADVICE + "), or raise maxRowSize");
        }
        position = 0;
    }

    /** Returns the index of the record's line end, or the buffer's limit. */
    private int scanRecord(boolean quoting) {
        fields.restart(buffer.bytes());
        innerLineEnds = 0;
        fault = null;
        int index = position;
        while (true) {
            index = usual ? scanPlainFields(index) : index;
            if (index < 0) {
                return ~index;
            }
            int start = syntax.trim() ? skipBlanks(index) : index;
            index = quoting && buffer.has(start, quote) ? scanQuoted(start) : scanUnquoted(start);
            if (!buffer.has(index, delimiter) || lineEnd(index) > 0) {
                return index;
            }
            if (fields.size() == Fields.MAX_COUNT) {
                throw refuse("the row has more than " + Fields.MAX_COUNT
                        + " fields; check fieldDelimiter and csvReaderConfig.recordDelimiter");
            }
            index += delimiter.length;
        }
    }

    /**
     * A short cut over fields that need neither unquoting nor trimming. Returns the next one's start or, after the record's
     * last, the complement of the index of its line end.
     */
    private int scanPlainFields(int from) {
        byte[] bytes = buffer.bytes();
        int limit = buffer.limit();
        int start = from;
        while (start < limit && bytes[start] != (byte) quoteStart && fields.size() < Fields.MAX_COUNT - 1) {
            int end = buffer.find(start, delimiterStart, lineEndStart, otherLineEndStart);
            if (end == limit || (end > start && (isSpaceOrControl(bytes[start]) || isSpaceOrControl(bytes[end - 1])))) {
                break;
            }
            fields.append(start, end, 0);
            if (bytes[end] != (byte) delimiterStart) {
                return ~end;
            }
            start = end + 1;
        }
        return start;
    }

    private static boolean isSpaceOrControl(byte value) {
        return (value & 0xff) <= ' ';
    }

    private int scanUnquoted(int start) {
        int next = fieldEnd(start);
        int end = next;
        while (syntax.trim() && end > start && isBlank(end - 1) && !(escapesUnquoted && isEscaped(start, end - 1))) {
            end--;
        }
        fields.append(start, end, escapesUnquoted ? backslashFlag(start, end) : 0);
        return next;
    }

    private int fieldEnd(int start) {
        int index = start;
        while (true) {
            index = buffer.find(index, delimiterStart, lineEndStart, otherLineEndStart);
            if (index == buffer.limit()) {
                return index;
            }
            if (escapesUnquoted && isEscaped(start, index)) {
                innerLineEnds += lineEnd(index) == 1 ? 1 : 0;
            } else if (buffer.has(index, delimiter) || lineEnd(index) > 0) {
                return index;
            }
            index++;
        }
    }

    private int scanQuoted(int open) {
        int start = open + quote.length;
        int flags = Fields.QUOTED;
        int index = start;
        while ((index = buffer.find(index, quoteStart, lineEndStart, otherLineEndStart)) < buffer.limit()) {
            if (!buffer.has(index, quote)) {
                int lineEnd = lineEnd(index);
                innerLineEnds += lineEnd > 0 ? 1 : 0;
                index += Math.max(1, lineEnd);
            } else if (syntax.backslash() && isEscaped(start, index)) {
                index++;
            } else if (!syntax.backslash() && buffer.has(index + quote.length, quote)) {
                flags |= Fields.ESCAPED;
                index += 2 * quote.length;
            } else {
                return closeQuoted(open, index, syntax.backslash() ? flags | backslashFlag(start, index) : flags);
            }
        }
        fault = new DataException(UNCLOSED, "a quote in line " + nextLine + " is never closed; " + QUOTE_ADVICE);
        fields.append(open, index, 0);
        return index;
    }

    private int closeQuoted(int open, int close, int flags) {
        int after = skipBlanks(close + quote.length);
        int next = fieldEnd(after);
        if (next == after) {
            fields.append(open + quote.length, close, flags);
        } else {
            fault = new DataException(
                    "text after a closing quote",
                    "a quoted field in line " + nextLine + " goes on after its closing quote. Check fieldDelimiter and "
                            + "csvReaderConfig.escapeMode; " + QUOTE_ADVICE);
            fields.append(open, next, 0);
        }
        return next;
    }

    private int confineToFirstLine(DataException cause) {
        damage = new Damage(nextLine + innerLineEnds, new DataException("inside a faulty quote", cause.detail()));
        int end = scanRecord(false);
        fault = cause;
        return end;
    }

    private void finish(int start, int end) {
        if (!Utf8.isValid(buffer.bytes(), start, end)) {
            fault = new DataException(
                    DataException.INVALID_BYTES,
                    "line " + line + " is not valid " + declaredCharset.name()
                            + "; set encoding (in copy, --encoding) to the file's character set, such as GBK or windows-1252");
            return;
        }
        try {
            fields.unescape();
        } catch (DataException e) {
            fault = e;
        }
        if (syntax.safetySwitch()
                && end - start > SAFE_FIELD_LENGTH
                && fields.stream().anyMatch(field -> field.length() > SAFE_FIELD_LENGTH)) {
            throw new JobException(name + ", line " + line + ": a field has more than " + SAFE_FIELD_LENGTH
                    + " characters; to read it, set csvReaderConfig.safetySwitch to false");
        }
    }

    /** The length of the line end at an index, or 0 if there is none. */
    private int lineEnd(int index) {
        if (recordDelimiter.length > 0) {
            return buffer.has(index, recordDelimiter) ? recordDelimiter.length : 0;
        }
        byte[] bytes = buffer.bytes();
        if (index == buffer.limit() || (bytes[index] != '\n' && bytes[index] != '\r')) {
            return 0;
        }
        return bytes[index] == '\r' && index + 1 < buffer.limit() && bytes[index + 1] == '\n' ? 2 : 1;
    }

    private int skipBlanks(int from) {
        int index = from;
        while (index < buffer.limit() && isBlank(index) && lineEnd(index) == 0) {
            index++;
        }
        return index;
    }

    private boolean isBlank(int index) {
        byte value = buffer.bytes()[index];
        return (value == ' ' || value == '\t') && value != delimiter[0];
    }

    /** Whether an odd number of backslashes stands right before an index. */
    private boolean isEscaped(int start, int index) {
        int first = index;
        while (first > start && buffer.bytes()[first - 1] == '\\') {
            first--;
        }
        return (index - first) % 2 == 1;
    }

    private int backslashFlag(int start, int end) {
        for (int index = start; index < end; index++) {
            if (buffer.bytes()[index] == '\\') {
                return Fields.ESCAPED;
            }
        }
        return 0;
    }

    private JobException refuse(String reason) {
        return new JobException(name + ", line " + nextLine + ": " + reason);
    }
}
