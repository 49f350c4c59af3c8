package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextKeys;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.Optional;

/**
 * How the text to read is cut into records and fields.
 *
 * @param quote empty if a quote is data
 * @param recordDelimiter empty for any of CR, LF and CRLF
 * @param comment empty if there are no comments
 * @param backslash whether a backslash escapes: inside quotes, or everywhere if there are no quotes
 */
public record CsvSyntax(
        String delimiter,
        String quote,
        String recordDelimiter,
        String comment,
        boolean backslash,
        boolean trim,
        boolean skipEmpty,
        boolean safetySwitch,
        Optional<String> nullFormat,
        boolean quotedNull) {

    static CsvSyntax of(Config config) {
        return new CsvSyntax(
                Settings.member(config, TextReaderKeys.CSV, TextKeys.DELIMITER)
                        .orElse(config.get(TextReaderKeys.FIELD_DELIMITER)),
                option(config, TextKeys.USE_TEXT_QUALIFIER) ? option(config, TextKeys.TEXT_QUALIFIER) : "",
                Settings.member(config, TextReaderKeys.CSV, TextReaderKeys.RECORD_DELIMITER)
                        .orElse(""),
                option(config, TextReaderKeys.USE_COMMENTS) ? option(config, TextKeys.COMMENT) : "",
                option(config, TextKeys.ESCAPE_MODE) == 2,
                option(config, TextReaderKeys.TRIM_WHITESPACE),
                option(config, TextReaderKeys.SKIP_EMPTY_RECORDS),
                option(config, TextReaderKeys.SAFETY_SWITCH),
                config.find(TextReaderKeys.NULL_FORMAT),
                config.get(TextReaderKeys.QUOTED_NULL));
    }

    static boolean namesDelimiter(Config config) {
        return config.has(TextReaderKeys.FIELD_DELIMITER)
                || Settings.member(config, TextReaderKeys.CSV, TextKeys.DELIMITER)
                        .isPresent();
    }

    /** Reads what a writer with this punctuation wrote, and drops nothing. */
    public static CsvSyntax exact(Punctuation punctuation, String quote, boolean backslash) {
        String delimiter = punctuation.delimiter().isEmpty() ? "\0" : punctuation.delimiter();
        return new CsvSyntax(
                delimiter,
                quote,
                punctuation.lineEnd(),
                "",
                backslash,
                false,
                false,
                false,
                Optional.of(punctuation.nullFormat()),
                false);
    }

    static void validate(Config config, Validation validation) {
        Settings.checkCharacter(config, TextReaderKeys.FIELD_DELIMITER, validation);
        Settings.checkCharacters(config, TextReaderKeys.CSV, validation);
        CsvSyntax syntax = of(config);
        String lineEnds = syntax.recordDelimiter.isEmpty() ? "\r\n" : syntax.recordDelimiter;
        // A delimiter that is a line end never shows, which is how DataX jobs read whole lines as one field.
        if (!syntax.quote.isEmpty() && (syntax.quote.equals(syntax.delimiter) || lineEnds.contains(syntax.quote))) {
            validation.error(
                    config.place(TextReaderKeys.FIELD_DELIMITER),
                    "the quote " + Settings.show(syntax.quote)
                            + " is also a delimiter; change csvReaderConfig.textQualifier or useTextQualifier");
        }
    }

    private static <T> T option(Config config, Parameter<T> member) {
        return Settings.member(config, TextReaderKeys.CSV, member).orElseThrow();
    }
}
