package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The keys of a reader of delimited text. */
public final class TextReaderKeys {
    public static final Parameter<String> COMPRESS = Parameter.text(
            "compress",
            "One of gzip, bzip2, zip, zstd, deflate, hadoop-snappy, framing-snappy, hadoop-lz4, lzo and lzo_deflate.");
    public static final Parameter<Boolean> TRUST_SETTINGS = Parameter.flag(
                    "trustSettings",
                    "Whether to read a file that seems to have another encoding, delimiter, header or keys than the job says.")
            .changeable()
            .orElse(false);
    public static final Parameter<Integer> SKIP_LINES = Parameter.integer(
                    "skipLines",
                    "The number of lines to drop from the top of each file, before any header.",
                    0,
                    Integer.MAX_VALUE)
            .orElse(0);
    public static final Parameter<Boolean> SKIP_HEADER = Parameter.flag(
                    "skipHeader", "Whether each file's first record is a header. Columns chosen by name imply it.")
            .orElse(false);
    public static final Parameter<Boolean> SKIP_BLANK_ROWS = Parameter.flag(
            "skipBlankRows",
            "Whether to skip rows of nothing but delimiters. By default, only if the columns cannot hold them.");
    public static final Parameter<Boolean> RAGGED_ROWS = Parameter.flag(
                    "raggedRows",
                    "Whether a row may have more or fewer fields than the header or the first row. If false, it is dirty.")
            .orElse(false);
    public static final Parameter<String> FIELD_DELIMITER = Parameter.text(
                    "fieldDelimiter", "The character between two fields.")
            .orElse(",");
    public static final Parameter<String> NULL_FORMAT =
            Parameter.text("nullFormat", "The text that stands for null. Without it, no field is null.");
    public static final Parameter<Boolean> QUOTED_NULL = Parameter.flag(
                    "quotedNull", "If false, a quoted field is never null.")
            .orElse(true);
    public static final Parameter<Boolean> TRIM_WHITESPACE = Parameter.flag(
                    "trimWhitespace", "Whether to drop the spaces and tabs around unquoted fields.")
            .orElse(true);
    public static final Parameter<Boolean> SKIP_EMPTY_RECORDS =
            Parameter.flag("skipEmptyRecords", "Whether to skip empty lines.").orElse(true);
    public static final Parameter<Boolean> USE_COMMENTS = Parameter.flag(
                    "useComments", "Whether to skip the lines that start with the comment character.")
            .orElse(false);
    public static final Parameter<String> RECORD_DELIMITER =
            Parameter.text("recordDelimiter", "The text that ends a record, in place of CR, LF or CRLF.");
    public static final Parameter<Boolean> SAFETY_SWITCH = Parameter.flag(
                    "safetySwitch", "Whether a field of more than 100,000 characters fails the job.")
            .orElse(false);
    public static final Parameter<Boolean> CAPTURE_RAW_RECORD = Parameter.flag("captureRawRecord", "Has no effect.");
    public static final Parameter<Config> CSV = Parameter.object(
            "csvReaderConfig",
            "The finer points of the CSV dialect.",
            TextKeys.USE_TEXT_QUALIFIER,
            TextKeys.TEXT_QUALIFIER,
            TextKeys.ESCAPE_MODE,
            TRIM_WHITESPACE,
            SKIP_EMPTY_RECORDS,
            USE_COMMENTS,
            TextKeys.COMMENT,
            TextKeys.DELIMITER,
            RECORD_DELIMITER,
            SAFETY_SWITCH,
            CAPTURE_RAW_RECORD);
    public static final Parameter<Integer> BUFFER_SIZE = Parameter.integer(
                    "bufferSize", "The number of bytes to read at a time.", 1, Integer.MAX_VALUE)
            .changeable()
            .orElse(1 << 16);
    public static final Parameter<Integer> MAX_ROW_SIZE = Parameter.integer(
                    "maxRowSize",
                    "The most bytes of UTF-8 in a row, and so in a field. A longer row fails the job.",
                    16,
                    1 << 30)
            .changeable()
            .orElse(1 << 24);
    public static final Parameter<Long> SPLIT_SIZE = Parameter.longInteger(
                    "splitSize",
                    "The fewest bytes in each part when channels share a file; 0 keeps every file in one task, in order.",
                    0,
                    Long.MAX_VALUE)
            .orElse(16L << 20);

    public static final List<Parameter<?>> ALL = List.of(
            ColumnKeys.COLUMN,
            SKIP_HEADER,
            SKIP_LINES,
            SKIP_BLANK_ROWS,
            RAGGED_ROWS,
            ColumnKeys.BY_NAME,
            ColumnKeys.BY_POSITION,
            TextKeys.ENCODING,
            COMPRESS,
            ColumnKeys.MAX_EXPANSION,
            TRUST_SETTINGS,
            FIELD_DELIMITER,
            NULL_FORMAT,
            QUOTED_NULL,
            CSV,
            ColumnKeys.DECIMAL_SEPARATOR,
            ColumnKeys.GROUPING_SEPARATOR,
            MAX_ROW_SIZE,
            BUFFER_SIZE,
            SPLIT_SIZE);

    private TextReaderKeys() {}
}
