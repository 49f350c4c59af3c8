package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Tokens;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values joined with no quoting. One that would shift the columns or split the row is refused. */
final class PlainLines extends LineFormat {
    private final Tokens separators;
    private final Tokens delimiters;
    private final Pattern replaced;
    private final Optional<String> replacement;
    private final boolean longDelimiters;
    private int width;

    PlainLines(Config config, Punctuation punctuation) {
        super(punctuation);
        boolean lines = punctuation.lineEnd().matches("[\r\n]+");
        List<String> breaks = Stream.concat(
                        Stream.of(punctuation.delimiter()),
                        lines ? Stream.of("\r\n", "\r", "\n") : Stream.of(punctuation.lineEnd()))
                .filter(text -> !text.isEmpty())
                .toList();
        this.separators = new Tokens(breaks.toArray(String[]::new));
        this.delimiters = new Tokens(punctuation.delimiter(), lines ? "" : punctuation.lineEnd());
        this.replaced = Pattern.compile(breaks.stream().map(Pattern::quote).collect(Collectors.joining("|")));
        this.replacement = config.find(TextWriterKeys.REPLACEMENT).map(Matcher::quoteReplacement);
        this.longDelimiters = delimiter.length > 1 || (!lines && lineEnd.length > 1);
    }

    static void validate(Config config, Punctuation punctuation, Validation validation) {
        if (config.has(TextWriterKeys.REPLACEMENT)
                && new PlainLines(config, punctuation).separates(config.get(TextWriterKeys.REPLACEMENT))) {
            validation.error(
                    config.place(TextWriterKeys.REPLACEMENT), "must hold no field delimiter or line break itself");
        }
    }

    /** Whether a text would be read as several. */
    boolean separates(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return separators.occurIn(utf8, 0, utf8.length);
    }

    /** Jobs often give the whole header as one text, with its delimiters. */
    @Override
    void startFile(List<String> header, WriteBuffer out) {
        if (!header.isEmpty()) {
            out.write(String.join(new String(delimiter, UTF_8), header).getBytes(UTF_8));
            out.write(lineEnd);
        }
    }

    @Override
    void startRow(int rowWidth, WriteBuffer out) {
        width = rowWidth;
    }

    @Override
    void value(int column, byte[] utf8, int offset, int length, WriteBuffer out) {
        int start = out.length();
        if (separators.occurIn(utf8, offset, length)) {
            String text = new String(utf8, offset, length, UTF_8);
            out.write(replacement
                    .map(replaced.matcher(text)::replaceAll)
                    .filter(mended -> !separates(mended))
                    .orElseThrow(() -> refusal(text))
                    .getBytes(UTF_8));
        } else {
            out.write(utf8, offset, length);
        }
        if (longDelimiters) {
            checkEnd(start, column == width - 1 ? lineEnd : delimiter, out);
        }
    }

    /** Before the delimiter ||, a value that ends with | would be cut too early. */
    private void checkEnd(int start, byte[] next, WriteBuffer out) {
        int end = out.length();
        out.write(next);
        boolean early =
                delimiters.find(out.array(), Math.max(start, end - delimiter.length - lineEnd.length), out.length())
                        < end;
        out.truncate(end);
        if (early) {
            throw new DataException(
                    "delimiter in a value",
                    "the end of " + Settings.show(new String(out.array(), start, end - start, UTF_8))
                            + " would be read as the start of the delimiter after it; choose another delimiter");
        }
    }

    private DataException refusal(String text) {
        return new DataException(
                "delimiter in a value",
                Settings.show(text) + " holds the field delimiter or a line break, so it would not read back. To quote"
                        + " such values, set \"fileFormat\": \"csv\" (in hdfswriter, \"fileType\"); to replace those"
                        + " characters, \"delimiterReplacement\": \" \""
                        + (width == 1 ? "; if each value is a whole line, \"fieldDelimiter\": \"\"" : ""));
    }

    @Override
    boolean tellsNullFromText() {
        return false;
    }
}
