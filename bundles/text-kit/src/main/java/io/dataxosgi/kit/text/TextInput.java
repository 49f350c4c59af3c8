package io.dataxosgi.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads delimited text as a reader's parameters describe it. One instance serves any number of files. */
public final class TextInput {
    private static final Parameter<Integer> BUFFER_SIZE = Parameter.integer(
                    "bufferSize", "The number of bytes to read at a time.", 1, Integer.MAX_VALUE)
            .orElse(1 << 16);
    private static final Parameter<Integer> MAX_ROW_SIZE = Parameter.integer(
                    "maxRowSize",
                    "The most bytes of UTF-8 in a row, and so in a field. A longer row fails the job.",
                    16,
                    1 << 30)
            .orElse(1 << 24);
    private static final Pattern EVERY_OTHER_NUL = Pattern.compile("([^\0]\0){5}|(\0[^\0]){5}");

    private final Compression compression;
    private final Charset charset;
    private final Dialect dialect;
    private final Layout layout;
    private final int bufferSize;
    private final int maxRowSize;
    private final Context context;

    /** The parameters must have passed {@link #validate}. */
    public TextInput(Config config, Context context) {
        this.compression = Compression.of(config);
        this.charset = Settings.charset(config);
        this.dialect = Dialect.of(config);
        this.layout = Layout.of(config);
        this.bufferSize = config.get(BUFFER_SIZE);
        this.maxRowSize = config.get(MAX_ROW_SIZE);
        this.context = context;
    }

    /** What a reader adds to its own parameters. */
    public static List<Parameter<?>> parameters() {
        List<Parameter<?>> all = new ArrayList<>(Layout.PARAMETERS);
        all.addAll(List.of(Settings.ENCODING, Compression.COMPRESS));
        all.addAll(Dialect.PARAMETERS);
        all.addAll(NumberStyle.PARAMETERS);
        all.addAll(List.of(MAX_ROW_SIZE, BUFFER_SIZE));
        return all;
    }

    public static void validate(Config config, Validation validation) {
        Settings.checkCharset(config, validation);
        Compression.validate(config, validation);
        Dialect.validate(config, validation);
        Layout.validate(config, validation);
    }

    /** The shape of the rows, or none if the columns are not declared. */
    public List<Schema> schemas() {
        List<Schema.Column> columns =
                layout.columns().stream().map(Column::described).toList();
        return columns.isEmpty() ? List.of() : List.of(new Schema("", columns, List.of()));
    }

    /**
     * Reads the start of a file, and fails if its compression, encoding, delimiter or header is not as declared. The
     * caller closes the stream.
     */
    public void probe(String name, InputStream in) {
        unpack(name, new ProgressStream(in, bytes -> {}), (entry, text) -> {
            open(entry, text).probe();
            return false;
        });
    }

    /**
     * Sends or rejects every row of a file. The caller closes the stream.
     *
     * @param size the file's length in bytes, for progress; 0 if unknown
     */
    public void read(String name, InputStream in, long size, Bookmark bookmark, RowSender out) {
        InputStream counted =
                new ProgressStream(in, bytes -> out.progress(size == 0 ? 0 : Math.min(1, (double) bytes / size)));
        unpack(name, counted, (entry, text) -> {
            open(entry, text).read(bookmark, out);
            return true;
        });
    }

    /** Shows a file's header and rows to a guess. The caller closes the stream. */
    public void survey(String name, InputStream in, ColumnGuess guess) {
        unpack(name, new ProgressStream(in, bytes -> {}), (entry, text) -> {
            open(entry, text).survey(guess);
            return true;
        });
    }

    /** Takes the fields of rows that were rejected, and makes of them what a file's fields would give. */
    public Reader.Replay replay() {
        Fields fields = new Fields(dialect);
        Map<List<String>, RowMapper> mappers = new HashMap<>();
        return (names, values, out) -> {
            fields.fill(values);
            mappers.computeIfAbsent(
                            names,
                            header -> new RowMapper(
                                    layout.columns(),
                                    new Header("the rejected rows", header),
                                    dialect,
                                    layout.numbers(),
                                    context))
                    .map(fields, out);
        };
    }

    private void unpack(String name, InputStream in, Compression.Content content) {
        try {
            compression.unpack(name, in, content);
        } catch (IOException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "it ends too early");
            throw new JobException(
                    compression == Compression.NONE
                            ? name + ": cannot read the file: " + cause
                            : name + ": cannot read the file as " + compression.word() + " (" + cause
                                    + "); it is damaged, or compress does not describe it",
                    e);
        }
    }

    private TextFile open(String name, InputStream text) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(text, Signature.LENGTH);
        byte[] head = bytes.readNBytes(Signature.LENGTH);
        bytes.unread(head);
        Signature.check(name, head, charset);
        // UTF-16 with no byte-order mark is valid in most other encodings, so no row would be dirty.
        if (!dialect.delimiter().equals("\0")
                && EVERY_OTHER_NUL.matcher(new String(head, charset)).lookingAt()) {
            throw new JobException(name + ": every other byte of the file is zero; set \"encoding\": \""
                    + (head[0] == 0 ? "UTF-16BE" : "UTF-16LE") + "\"");
        }
        if (!charset.equals(UTF_8) && Signature.suggestsUtf8(head)) {
            context.warn("a file looks like UTF-8, but is read as " + charset.name()
                    + "; if its text comes out garbled, set \"encoding\": \"UTF-8\"");
        }
        InputStream utf8 = charset.equals(UTF_8) ? bytes : new Utf8Transcoder(bytes, charset);
        RecordScanner scanner = new RecordScanner(name, utf8, dialect, charset, bufferSize, maxRowSize);
        return new TextFile(name, scanner, dialect, layout, context);
    }
}
