package io.dataxosgi.engine.jobfile;

import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.JobException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the JSON that DataX accepts: comments, missing and spare commas, single quotes, bare keys, raw line breaks in
 * strings, and a byte-order mark. No library takes all of that and keeps line numbers. Messages never quote a value,
 * as it may be a password.
 */
final class JsonParser {
    static final int MOST_LEVELS = 64;
    static final int MOST_VALUES = 500_000;

    /** Converting a number takes time by the square of its length, and a key is copied into each path below it. */
    private static final int LONGEST_NUMBER_OR_KEY = 1000;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,4})?");
    // Before a colon, it is a bare key such as MongoDB's $gte.
    private static final Pattern WORD_WITH_VARIABLE =
            Pattern.compile("[\\w.+-]*+(?:\\$(?:\\{[^}\n]{1,4200}+}|\\w)[\\w.+-]*+)++(?!\\s*+:)");
    private static final String ENDS_WORD = "{}[],:\"'/";
    private static final String WIDE_PUNCTUATION = "“”‘’，：";
    private static final List<String> SCRIPT = List.of("job", "content", "transformer", "parameter", "code");
    private static final int END = -1;

    private final String file;
    private final String text;
    private final boolean keepsVariables;
    private final Consumer<String> warnings;
    private final Deque<String> openKeys = new ArrayDeque<>();
    private final BitSet scripts = new BitSet();
    private int at;
    private int line = 1;
    private int lineStart;
    private int values;

    /** With {@code keepsVariables}, an unset variable outside quotes is read as a string, and is no error. */
    JsonParser(String file, String text, boolean keepsVariables, Consumer<String> warnings) {
        this.keepsVariables = keepsVariables;
        this.file = file;
        this.text = text;
        this.warnings = warnings;
    }

    JsonObject parse() {
        skipBlanks();
        if (peek() == END) {
            throw error("the file is empty; a job looks like {\"job\": {\"content\": [...]}}");
        }
        if (peek() != '{') {
            throw unexpected("a JSON object, such as {\"job\": {\"content\": [...]}}");
        }
        JsonObject root = object(1);
        skipBlanks();
        if (peek() != END) {
            throw error("text follows the end of the job; remove it, or look above for a spare }");
        }
        return root;
    }

    private @Nullable Object value(int level) {
        if (level > MOST_LEVELS) {
            throw error("nested more than " + MOST_LEVELS + " levels deep, which is the limit");
        }
        if (++values > MOST_VALUES) {
            throw error("more than " + MOST_VALUES + " values, which is the limit; split the job");
        }
        skipBlanks();
        return switch (peek()) {
            case '{' -> object(level);
            case '[' -> array(level);
            case '"', '\'' -> string();
            default -> bareValue();
        };
    }

    private JsonObject object(int level) {
        int opened = line;
        JsonObject object = new JsonObject(new JsonObject.Line(file, line));
        advance();
        while (hasMember('{', '}', opened)) {
            if (unsetVariable().isPresent()) {
                // It stands for members that are not known.
                continue;
            }
            JsonObject.Line keyLine = new JsonObject.Line(file, line);
            String key = peek() == '"' || peek() == '\'' ? string() : word();
            checkLength(key);
            skipBlanks();
            if (peek() != ':') {
                throw unexpected("a key in quotes followed by a colon");
            }
            advance();
            if (object.containsKey(key)) {
                warnings.accept(keyLine + ": \"" + key + "\" is given twice; this one is used, not the one on line "
                        + object.lineOf(key).number());
            }
            object.put(key, keyLine, member(key, level + 1));
        }
        return object;
    }

    private @Nullable Object member(String key, int level) {
        int start = at;
        openKeys.addLast(key);
        Object value = value(level);
        if (key.equals("code") && List.copyOf(openKeys).equals(SCRIPT)) {
            scripts.set(start, at);
        }
        openKeys.removeLast();
        return value;
    }

    /** Whether a character of the parsed text is in a transformer's code. */
    boolean isInScript(int offset) {
        return scripts.get(offset);
    }

    private List<@Nullable Object> array(int level) {
        int opened = line;
        List<@Nullable Object> elements = new ArrayList<>();
        advance();
        while (hasMember('[', ']', opened)) {
            elements.add(value(level + 1));
        }
        return elements;
    }

    private boolean hasMember(char open, char close, int opened) {
        for (skipBlanks(); peek() == ','; skipBlanks()) {
            advance();
        }
        if (peek() == close) {
            advance();
            return false;
        }
        if (peek() == END || peek() == '}' || peek() == ']') {
            throw error("the " + open + " on line " + opened + " is not closed; add a " + close);
        }
        return true;
    }

    private Optional<String> unsetVariable() {
        Matcher word = WORD_WITH_VARIABLE.matcher(text).region(at, text.length());
        if (!word.lookingAt()) {
            return Optional.empty();
        }
        if (!keepsVariables) {
            String name = word.group().replaceFirst("(?s)[^$]*\\$\\{?(\\w*).*", "$1");
            throw error("the variable " + name + " is not set; pass -p \"-D" + name + "=...\"");
        }
        at = word.end();
        return Optional.of(word.group());
    }

    private @Nullable Object bareValue() {
        Optional<String> variable = unsetVariable();
        if (variable.isPresent()) {
            return variable.get();
        }
        int start = at;
        String word = word();
        if (NUMBER.matcher(word).matches()) {
            checkLength(word);
            return number(word);
        }
        return switch (word) {
            case "true" -> true;
            case "false" -> false;
            case "null" -> null;
            default -> {
                at = start;
                throw unexpected("a value; text goes in quotes");
            }
        };
    }

    /** A number that prints as it was written, so that a password of 007 or a constant of 1.50 keeps its text. */
    static Number number(String text) {
        return new JsonPrimitive(text).getAsNumber();
    }

    private void checkLength(String token) {
        if (token.length() > LONGEST_NUMBER_OR_KEY) {
            throw error("a key or a bare number may have " + LONGEST_NUMBER_OR_KEY
                    + " characters; put a longer number in quotes, or look above for a missing quote");
        }
    }

    private String word() {
        int start = at;
        while (peek() != END
                && peek() != JobSource.INVALID
                && !isBlank(peek())
                && ENDS_WORD.indexOf(peek()) < 0
                && WIDE_PUNCTUATION.indexOf(peek()) < 0) {
            at++;
        }
        return text.substring(start, at);
    }

    private String string() {
        int opened = line;
        char quote = advance();
        StringBuilder result = new StringBuilder();
        while (peek() != quote) {
            if (peek() == END) {
                throw error("the string that starts on line " + opened + " is not closed; look for a missing " + quote);
            }
            if (peek() == JobSource.INVALID) {
                throw error(JobSource.NOT_UTF_8);
            }
            char next = advance();
            result.append(next == '\\' && peek() != END ? escape() : next);
        }
        advance();
        return result.toString();
    }

    private char escape() {
        char letter = advance();
        return switch (letter) {
            case 'b' -> '\b';
            case 't' -> '\t';
            case 'n' -> '\n';
            case 'v' -> 0x0B;
            case 'f', 'F' -> '\f';
            case 'r' -> '\r';
            case 'x' -> hex(2);
            case 'u' -> hex(4);
            case '0', '1', '2', '3', '4', '5', '6', '7' -> digitEscape(letter);
            case '"', '\'', '\\', '/', '.', '#', '&', '[', ']', '@', '(', ')' -> letter;
            default -> throw error("unknown escape in a string; write a backslash as \\\\");
        };
    }

    private char digitEscape(char digit) {
        if (digit == '0' && peek() == '0') {
            throw error("a backslash takes one digit, so \\001 would be three characters; write \\u0001 for one");
        }
        return (char) (digit - '0');
    }

    private char hex(int digits) {
        int value = 0;
        for (int i = 0; i < digits; i++) {
            if (!HexFormat.isHexDigit(peek())) {
                throw error("this escape needs " + digits + " hex digits; write a backslash as \\\\");
            }
            value = value * 16 + HexFormat.fromHexDigit(advance());
        }
        return (char) value;
    }

    private void skipBlanks() {
        while (true) {
            if (isBlank(peek())) {
                advance();
            } else if (text.startsWith("//", at)) {
                while (peek() != END && peek() != '\n' && peek() != '\r') {
                    advance();
                }
            } else if (text.startsWith("/*", at)) {
                int close = text.indexOf("*/", at + 2);
                if (close < 0) {
                    throw error("this comment is not closed; add */");
                }
                while (at < close + 2) {
                    advance();
                }
            } else {
                return;
            }
        }
    }

    /** Includes the byte-order mark, and the no-break spaces of text that was pasted from a web page. */
    private static boolean isBlank(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == 0xFEFF;
    }

    private int peek() {
        return at < text.length() ? text.charAt(at) : END;
    }

    private char advance() {
        char current = text.charAt(at++);
        if (current == '\n' || (current == '\r' && peek() != '\n')) {
            line++;
            lineStart = at;
        }
        return current;
    }

    private JobException unexpected(String wanted) {
        if (peek() == END) {
            return error("the file ends too early; expected " + wanted);
        }
        if (peek() == JobSource.INVALID) {
            return error(JobSource.NOT_UTF_8);
        }
        if (peek() == 0) {
            return error("found a zero byte, as in UTF-16; save the file as UTF-8");
        }
        if (WIDE_PUNCTUATION.indexOf(peek()) >= 0) {
            return error("found " + (char) peek() + ", which is not JSON; use the plain ASCII quote, comma or colon");
        }
        return error("expected " + wanted);
    }

    private JobException error(String message) {
        return new JobException(file + ":" + line + ":" + (at - lineStart + 1) + ": " + message);
    }
}
