package io.dataxosgi.kit.format.text;

import static io.dataxosgi.kit.file.keys.TextWriterKeys.HEADER;
import static io.dataxosgi.kit.file.keys.TextWriterKeys.SOURCE_HEADER;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.kit.format.stream.Compression;
import io.dataxosgi.kit.format.stream.LineEncoder;
import io.dataxosgi.kit.format.stream.LineOutput;
import io.dataxosgi.kit.format.stream.LineWriter;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Delimited text as a writer's output. */
public final class TextOutput extends LineOutput {
    private static final int BUFFER_SIZE = 1 << 16;
    private static final int MAX_ROW_SIZE = 1 << 30;

    private final String style;
    private final Punctuation punctuation;
    private final @Nullable Function<Context, Typing> typing;

    /** The types that a job gives the columns of its text. An instance serves one file. */
    public interface Typing {
        /** Throws {@link DataException} if the row has another number of columns. */
        void checkWidth(Row row);

        /** Gives the text of a cell that is not null, or throws {@link DataException}. */
        void spell(Row row, int column, Cells out);
    }

    /** Takes a cell's text. */
    public interface Cells {
        void add(int column, byte[] utf8, int offset, int length);
    }

    /**
     * The parameters must pass {@link #validate} before anything else is called.
     *
     * @param style {@code text}, {@code csv} or {@code sql}
     * @param typing null unless the job declares the columns' types
     */
    public TextOutput(Config config, String style, String nullFormat, @Nullable Function<Context, Typing> typing) {
        super(config);
        this.style = style;
        this.typing = typing;
        this.punctuation = new Punctuation(
                config.get(TextWriterKeys.FIELD_DELIMITER),
                config.find(TextWriterKeys.LINE_DELIMITER).orElse(System.lineSeparator()),
                nullFormat);
    }

    public void validate(Validation validation) {
        Compression.validateForWriting(config, validation);
        Settings.checkDatePattern(config, TextWriterKeys.DATE_FORMAT, validation);
        if (!Settings.filled(config, TextWriterKeys.BYTE_ENCODING)
                .orElse("base64")
                .matches("(?i)base64|hex")) {
            validation.error(config.place(TextWriterKeys.BYTE_ENCODING), "must be base64 or hex, or left out");
        }
        if (style.equals("csv")) {
            Settings.checkCharacter(config, TextWriterKeys.FIELD_DELIMITER, validation);
            CsvLines.validate(config, punctuation, validation);
        } else if (style.equals("sql")) {
            SqlLines.validate(config, validation);
            if (!hasHeader()) {
                validation.error(config.place(HEADER), "fileFormat sql needs header, to name the columns");
            }
        }
        PlainLines.validate(config, punctuation, validation);
        if (config.get(SOURCE_HEADER) && !config.get(HEADER).isEmpty()) {
            validation.error(config.place(SOURCE_HEADER), "give either header or sourceHeader, not both");
        }
        if (config.get(TextWriterKeys.GUARD_FORMULAS) && !style.equals("csv")) {
            validation.error(
                    config.place(TextWriterKeys.GUARD_FORMULAS),
                    "it needs fileFormat csv, as only quotes keep a text in one cell");
        }
        if (Settings.checkCharset(config, validation)) {
            checkEncodable(validation);
        }
    }

    private void checkEncodable(Validation validation) {
        Charset charset = Settings.charset(config);
        for (Parameter<?> text : List.of(
                TextWriterKeys.FIELD_DELIMITER,
                TextWriterKeys.LINE_DELIMITER,
                TextWriterKeys.NULL_FORMAT,
                HEADER,
                TextWriterKeys.REPLACEMENT)) {
            String value = config.find(text).map(String::valueOf).orElse("");
            if (!charset.canEncode() || !LineEncoder.keeps(charset, value)) {
                validation.error(config.place(text), charset.name() + " cannot hold this text; set encoding to UTF-8");
            }
        }
    }

    @Override
    public void check(JobContext context) {
        List<String> header = config.get(HEADER);
        for (int column = 0; column < header.size(); column++) {
            // So that allowRounding may list these names.
            context.rounding(column, header.get(column));
        }
        for (Schema source : context.sourceSchemas()) {
            for (Schema.Column column : source.columns()) {
                checkZone(column, context);
            }
        }
    }

    /** Fails if a pattern could write a column's values only with a time zone, and none is named. */
    private void checkZone(Schema.Column column, Context context) {
        boolean instant = column.kind() == Kind.INSTANT;
        if (!TextRowWriter.isDate(column.kind()) || (instant && config.get(TextWriterKeys.WITH_OFFSET))) {
            return;
        }
        Optional<String> pattern = Settings.filled(config, TextWriterKeys.DATE_FORMAT);
        if (pattern.isEmpty() && typing == null) {
            context.checkZone(column, Kind.TEXT, "the file");
        } else if (pattern.isPresent()
                && (column.kind() != Kind.DATE_TIME || !column.type().isEmpty())) {
            context.datePattern(pattern.get()).format(instant ? Instant.EPOCH : LocalDate.EPOCH);
        }
    }

    /** A script is one whole. */
    @Override
    public boolean hasParts() {
        return super.hasParts() && !style.equals("sql");
    }

    /** Fails if a name of the source's would not read back from the header. */
    @Override
    protected List<String> header(List<String> sourceNames) {
        if (!config.get(SOURCE_HEADER)) {
            return config.get(HEADER);
        }
        if (sourceNames.isEmpty()) {
            throw config.error(
                    SOURCE_HEADER,
                    "the names of the source's columns are not known; give each of"
                            + " the reader's columns a name and use no transformer, or write them out in header");
        }
        PlainLines plain = new PlainLines(config, punctuation);
        for (String name : sourceNames) {
            if ((style.equals("text") && plain.separates(name)) || !LineEncoder.keeps(Settings.charset(config), name)) {
                throw config.error(
                        SOURCE_HEADER,
                        "the name " + Settings.show(name)
                                + " holds a delimiter, or a character that the encoding lacks; write the names out in header");
            }
        }
        return sourceNames;
    }

    private boolean hasHeader() {
        return !config.get(HEADER).isEmpty() || config.get(SOURCE_HEADER);
    }

    @Override
    protected LineWriter writer(
            LineWriter.Parts parts, List<Schema.Column> columns, boolean continued, WriteContext context)
            throws IOException {
        List<String> header = names(columns);
        LineFormat format = switch (style) {
            case "csv" -> CsvLines.of(config, punctuation);
            case "sql" -> new SqlLines(config, header, punctuation.lineEnd());
            default -> new PlainLines(config, punctuation);
        };
        Typing types = typing == null ? null : typing.apply(context);
        TextRowWriter rows = new TextRowWriter(config, format, types, header, parts, context);
        if (!continued) {
            rows.startFile();
        }
        return rows;
    }

    /** A script, and values with no line end, cannot be cut into records again. */
    @Override
    public Optional<FileFormat.Verifier> verifier() {
        return style.equals("csv")
                        || (style.equals("text") && !punctuation.lineEnd().isEmpty())
                ? Optional.of(this)
                : Optional.empty();
    }

    /** Names the columns as the header does, or else as the source does. */
    @Override
    public List<Schema.Column> compared(List<Schema.Column> source) {
        return config.get(HEADER).isEmpty() ? source : texts(config.get(HEADER));
    }

    @Override
    protected void cut(String name, InputStream utf8, boolean wholeFile, RowSender out) throws IOException {
        CsvSyntax syntax =
                style.equals("csv") ? CsvLines.syntax(config, punctuation) : CsvSyntax.exact(punctuation, "", false);
        RecordScanner scanner =
                new RecordScanner(name, utf8, syntax, Settings.charset(config), BUFFER_SIZE, MAX_ROW_SIZE);
        out.source(name);
        if (wholeFile && hasHeader()) {
            scanner.next();
        }
        while (scanner.next()) {
            out.line(scanner.line());
            DataException fault = scanner.fault();
            if (fault == null) {
                RowMapper.mapAll(scanner.fields(), out);
                out.send();
            } else {
                out.reject(fault, scanner.fields().values());
            }
        }
    }
}
