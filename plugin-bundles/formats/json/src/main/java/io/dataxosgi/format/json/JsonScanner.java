package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.dataxosgi.kit.bytes.Digits;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the tokens of one JSON value in UTF-8, and checks them without decoding any.
 *
 * <p>It is written by hand because JSON libraries give each value as characters, which a row would turn back into UTF-8.
 * On the benchmark's rows that takes three times as long. Jackson still words the faults.
 */
final class JsonScanner {
    /** The reason of a row whose text, and not just a value, is at fault. */
    static final String NOT_JSON = "not JSON";

    static final int END = -1;

    /** Jackson's limit, which keeps the recursion within the stack. */
    private static final int DEEPEST = 1000;

    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final byte[] NULL = "null".getBytes(US_ASCII);

    private byte[] bytes = {};
    private int start;
    private int position;
    private int end;
    private int depth;
    private boolean escaped;

    void start(byte[] json, int from, int to) {
        bytes = json;
        start = from;
        position = from;
        end = to;
        depth = 0;
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    /** Goes to the next token, and returns its first byte. */
    int peek() {
        for (; position < end; position++) {
            int next = bytes[position] & 0xff;
            if (next > ' ' || (next != ' ' && next != '\t' && next != '\n' && next != '\r')) {
                return next;
            }
        }
        return END;
    }

    /** Passes some bytes if they come next. */
    boolean skip(byte[] token) {
        int after = position + token.length;
        boolean there = after <= end && Arrays.equals(bytes, position, after, token, 0, token.length);
        position = there ? after : position;
        return there;
    }

    void expect(int token) {
        if (peek() != token) {
            throw damage();
        }
        position++;
    }

    void expectEnd() {
        if (peek() != END) {
            throw damage();
        }
    }

    /** Passes the whole value from its start, wherever the scanner was. */
    void checkWhole() {
        start(bytes, start, end);
        skipValue();
        expectEnd();
    }

    /** Passes the start of an object or an array, and returns whether it has a member. If not, it passes the end too. */
    boolean open(int closing) {
        position++;
        if (++depth > DEEPEST) {
            throw damage();
        }
        return peek() != closing || more(closing);
    }

    /** Passes the comma after a member, or else the end, and returns whether another follows. */
    boolean more(int closing) {
        if (peek() == ',') {
            position++;
            return true;
        }
        expect(closing);
        depth--;
        return false;
    }

    /** Passes a value that is no object or array, and returns its kind. */
    Kind scalar() {
        int first = peek();
        if (first == '"') {
            text();
            return Kind.TEXT;
        }
        Kind kind = first > '9' ? word(first) : number();
        if (kind == null) {
            throw damage();
        }
        return kind;
    }

    /** Passes a text with its quotes. */
    void text() {
        expect('"');
        escaped = false;
        int at = JsonStrings.plainEnd(bytes, position, end);
        while (at == end || bytes[at] != '"') {
            int length = JsonStrings.escapeLength(bytes, at, end);
            if (length == 0) {
                throw damage();
            }
            escaped = true;
            at = JsonStrings.plainEnd(bytes, at + length, end);
        }
        position = at + 1;
    }

    /** Whether the last text has an escape. */
    boolean isEscaped() {
        return escaped;
    }

    void skipValue() {
        int first = peek();
        if (first != '{' && first != '[') {
            scalar();
            return;
        }
        int closing = first == '{' ? '}' : ']';
        for (boolean member = open(closing); member; member = more(closing)) {
            if (first == '{') {
                text();
                expect(':');
            }
            skipValue();
        }
    }

    private @Nullable Kind word(int first) {
        if (first == 'n') {
            return skip(NULL) ? Kind.NULL : null;
        }
        return skip(first == 't' ? TRUE : FALSE) ? Kind.BOOLEAN : null;
    }

    /** Passes a number, and returns its kind; null if none starts here. */
    @Nullable
    Kind number() {
        int whole = has(position, '-') ? position + 1 : position;
        int point = has(whole, '0') ? whole + 1 : Digits.end(bytes, whole, end);
        int at = has(point, '.') ? Digits.end(bytes, point + 1, end) : point;
        boolean valid = point > whole && at != point + 1;
        if (has(at, 'e') || has(at, 'E')) {
            int exponent = has(at + 1, '-') || has(at + 1, '+') ? at + 2 : at + 1;
            at = Digits.end(bytes, exponent, end);
            valid &= at > exponent;
        }
        if (!valid) {
            return null;
        }
        position = at;
        return at == point ? Kind.LONG : Kind.DECIMAL;
    }

    private boolean has(int at, int character) {
        return at < end && bytes[at] == character;
    }

    /** Says what is wrong with the value, which is not exactly one of JSON. */
    DataException damage() {
        JsonFactory factory = JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build();
        try (JsonParser json = factory.createParser(new String(bytes, start, end - start, UTF_8))) {
            if (json.nextToken() == null) {
                return new DataException(NOT_JSON, "a row is missing beside a comma");
            }
            json.skipChildren().nextToken();
            return new DataException(NOT_JSON, "there is more after the row's value");
        } catch (JsonProcessingException e) {
            String advice = "(?s)(: enable `| \\((start marker|for \\w+ starting) at| \\(not recognized as|, from `).*";
            return new DataException(NOT_JSON, e.getOriginalMessage().replaceFirst(advice, ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
