package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The keys of a writer of delimited text. */
public final class TextWriterKeys {
    public static final Parameter<String> COMPRESS =
            Parameter.text("compress", "gzip, bzip2 or zip. It adds no extension.");
    public static final Parameter<String> FIELD_DELIMITER = Parameter.text(
                    "fieldDelimiter", "The text between two values; one character for csv.")
            .orElse(",");
    public static final Parameter<String> LINE_DELIMITER =
            Parameter.text("lineDelimiter", "The text after each row. By default, the platform's line end.");
    public static final Parameter<String> NULL_FORMAT =
            Parameter.text("nullFormat", "The text to write for null.").orElse("null");
    public static final Parameter<String> DATE_FORMAT =
            Parameter.text("dateFormat", "The pattern for all dates and times.").alias("format");
    public static final Parameter<List<String>> HEADER = Parameter.text(
                    "header", "The first row of every file; for sql, the names of the columns.")
            .list()
            .orElse(List.of());
    public static final Parameter<Boolean> SOURCE_HEADER = Parameter.flag(
                    "sourceHeader", "Whether the header is the names of the source's columns.")
            .orElse(false);
    public static final Parameter<Boolean> GUARD_FORMULAS = Parameter.flag(
                    "guardFormulas",
                    "Whether to put an apostrophe before a text that a spreadsheet would run as a formula.")
            .orElse(false);
    public static final Parameter<String> BYTE_ENCODING = Parameter.text(
            "byteEncoding",
            "base64, or hex for PostgreSQL's \\x6f6b, to encode binary values. Otherwise they are decoded as text.");
    public static final Parameter<Boolean> WITH_OFFSET = Parameter.flag(
                    "withOffset",
                    "Whether instants are written in UTC with +00:00, whatever the job's zone and patterns.")
            .orElse(false);
    public static final Parameter<String> REPLACEMENT = Parameter.text(
            "delimiterReplacement",
            "For text: what to write in place of a field delimiter or a line break in a value. Without it, the row is dirty.");
    public static final Parameter<Boolean> FORCE_QUALIFIER = Parameter.flag(
                    "forceQualifier", "Whether to quote every value but null.")
            .orElse(false);
    public static final Parameter<String> RECORD_DELIMITER =
            Parameter.text("recordDelimiter", "Overrides lineDelimiter.");
    public static final Parameter<Config> CSV = Parameter.object(
            "csvWriterConfig",
            "The finer points of the CSV dialect.",
            TextKeys.USE_TEXT_QUALIFIER,
            TextKeys.TEXT_QUALIFIER,
            FORCE_QUALIFIER,
            TextKeys.ESCAPE_MODE,
            TextKeys.COMMENT,
            TextKeys.DELIMITER,
            RECORD_DELIMITER);
    public static final Parameter<String> TABLE = Parameter.text("table", "For sql, the table to insert into.");
    public static final Parameter<String> QUOTE_CHAR =
            Parameter.text("quoteChar", "For sql, the character around column names.");
    public static final Parameter<Integer> COMMIT_SIZE = Parameter.integer(
                    "commitSize", "For sql, the number of rows between two commits.", 1, Integer.MAX_VALUE)
            .orElse(2000);

    public static final List<Parameter<?>> ALL = List.of(
            FIELD_DELIMITER,
            LINE_DELIMITER,
            TextKeys.ENCODING,
            COMPRESS,
            NULL_FORMAT,
            DATE_FORMAT,
            HEADER,
            SOURCE_HEADER,
            GUARD_FORMULAS,
            BYTE_ENCODING,
            WITH_OFFSET,
            REPLACEMENT,
            CSV,
            TABLE,
            QUOTE_CHAR,
            COMMIT_SIZE);

    private TextWriterKeys() {}
}
