package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Tokens;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextKeys;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** CSV in which every value reads back as it was: by RFC 4180, or with backslashes if the job asks for them. */
final class CsvLines extends LineFormat {
    /** Any text that a number or a boolean may hold. */
    private static final Pattern IN_A_NUMBER = Pattern.compile("[-+.0-9A-Za-z]+");

    private final byte[] quote;
    private final byte[] escape;
    private final boolean force;
    private final boolean nullNeedsQuotes;
    private final boolean numbersArePlain;
    private final Tokens special;
    private final Tokens specialInQuotes;
    private final Tokens specialAtLineStart;
    private int rowStart;

    private CsvLines(Config config, Punctuation punctuation, String quoteText, boolean backslash) {
        super(punctuation);
        String escapeText = backslash ? "\\" : quoteText;
        quote = quoteText.getBytes(UTF_8);
        escape = escapeText.getBytes(UTF_8);
        force = option(config, TextWriterKeys.FORCE_QUALIFIER);
        // A value that ends with a part of a long line end would run into the real one, so its first character counts.
        String lineEndStart = Character.toString(punctuation.lineEnd().codePointAt(0));
        special = new Tokens(punctuation.delimiter(), lineEndStart, "\r", "\n", quoteText, escapeText);
        specialInQuotes = new Tokens(quoteText, escapeText);
        specialAtLineStart = new Tokens(option(config, TextKeys.COMMENT), "\ufeff");
        numbersArePlain = !force
                && Stream.of(
                                punctuation.delimiter(),
                                lineEndStart,
                                quoteText,
                                option(config, TextKeys.COMMENT),
                                punctuation.nullFormat())
                        .noneMatch(IN_A_NUMBER.asMatchPredicate());
        nullNeedsQuotes = new Tokens(punctuation.delimiter(), punctuation.lineEnd(), quoteText)
                .occurIn(nullFormat, 0, nullFormat.length);
    }

    static LineFormat of(Config config, Punctuation given) {
        Punctuation punctuation = punctuation(config, given);
        boolean backslash = option(config, TextKeys.ESCAPE_MODE) == 2;
        String quote = quote(config);
        return quote.isEmpty() && !backslash
                ? new PlainLines(config, punctuation)
                : new CsvLines(config, punctuation, quote, backslash);
    }

    static CsvSyntax syntax(Config config, Punctuation given) {
        return CsvSyntax.exact(punctuation(config, given), quote(config), option(config, TextKeys.ESCAPE_MODE) == 2);
    }

    static void validate(Config config, Punctuation given, Validation validation) {
        Settings.checkCharacters(config, TextWriterKeys.CSV, validation);
        Punctuation punctuation = punctuation(config, given);
        List<String> marks = List.of(punctuation.delimiter(), punctuation.lineEnd(), quote(config));
        if (punctuation.lineEnd().isEmpty() || Set.copyOf(marks).size() < marks.size()) {
            validation.error(
                    config.place(),
                    "for csv, the field delimiter, the line delimiter and the quote must all differ and not be empty");
        }
    }

    private static Punctuation punctuation(Config config, Punctuation given) {
        return new Punctuation(
                Settings.member(config, TextWriterKeys.CSV, TextKeys.DELIMITER).orElse(given.delimiter()),
                Settings.member(config, TextWriterKeys.CSV, TextWriterKeys.RECORD_DELIMITER)
                        .orElse(given.lineEnd()),
                given.nullFormat());
    }

    private static String quote(Config config) {
        return option(config, TextKeys.USE_TEXT_QUALIFIER) ? option(config, TextKeys.TEXT_QUALIFIER) : "";
    }

    private static <T> T option(Config config, Parameter<T> member) {
        return Settings.member(config, TextWriterKeys.CSV, member).orElseThrow();
    }

    @Override
    void startRow(int width, WriteBuffer out) {
        rowStart = out.length();
    }

    @Override
    void value(int column, byte[] utf8, int offset, int length, WriteBuffer out) {
        add(column, utf8, offset, length, force, out);
    }

    private void add(int column, byte[] utf8, int offset, int length, boolean quoted, WriteBuffer out) {
        boolean specialStart = column == 0 && (length == 0 || specialAtLineStart.isAt(utf8, offset, offset + length));
        if (quote.length == 0) {
            addWithoutQuotes(utf8, offset, length, specialStart, out);
        } else if (quoted || specialStart || needsQuotes(utf8, offset, length)) {
            out.write(quote);
            out.writeEscaped(utf8, offset, length, specialInQuotes, escape);
            out.write(quote);
        } else {
            out.write(utf8, offset, length);
        }
    }

    @Override
    void number(int column, byte[] ascii, int offset, int length, WriteBuffer out) {
        if (numbersArePlain) {
            out.write(ascii, offset, length);
        } else {
            value(column, ascii, offset, length, out);
        }
    }

    /** Backslashes do the work of quotes, which includes keeping the outer blanks from being trimmed. */
    private void addWithoutQuotes(byte[] utf8, int offset, int length, boolean specialStart, WriteBuffer out) {
        int end = offset + length;
        int last = length > 1 && isBlank(utf8[end - 1]) ? end - 1 : end;
        if (length > 0 && (specialStart || isBlank(utf8[offset])) && !special.isAt(utf8, offset, end)) {
            out.write(escape);
        }
        out.writeEscaped(utf8, offset, last - offset, special, escape);
        if (last < end) {
            out.write(escape);
            out.write(utf8[last]);
        }
    }

    private boolean needsQuotes(byte[] utf8, int offset, int length) {
        return special.occurIn(utf8, offset, length)
                || (length > 0 && (isBlank(utf8[offset]) || isBlank(utf8[offset + length - 1])))
                || (length == nullFormat.length && Arrays.equals(utf8, offset, offset + length, nullFormat, 0, length));
    }

    private static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }

    @Override
    boolean tellsNullFromText() {
        return quote.length > 0 || special.occurIn(nullFormat, 0, nullFormat.length);
    }

    @Override
    boolean writesLoneNullAsText() {
        return quote.length > 0 && nullFormat.length == 0;
    }

    /** Quotes tell a text from the binary value that it spells. */
    @Override
    void quotedValue(int column, byte[] utf8, int offset, int length, WriteBuffer out) {
        add(column, utf8, offset, length, true, out);
    }

    @Override
    void nullValue(int column, WriteBuffer out) {
        if (nullNeedsQuotes) {
            value(column, nullFormat, 0, nullFormat.length, out);
        } else {
            out.write(nullFormat);
        }
    }

    @Override
    void endRow(WriteBuffer out) {
        // Readers skip an empty line, which would lose the row.
        if (out.length() == rowStart) {
            out.write(quote);
            out.write(quote);
        }
        out.write(lineEnd);
    }
}
