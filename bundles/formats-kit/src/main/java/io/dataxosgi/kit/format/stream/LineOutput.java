package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A format of lines as a writer's output, compressed and encoded as the job says. For {@code verify}, its files and the
 * lines that rows would give are cut by the same code.
 */
public abstract class LineOutput implements FileFormat.Output, FileFormat.Verifier {
    private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

    protected final Config config;

    protected LineOutput(Config config) {
        this.config = config;
    }

    /** The names that a table's files give their columns. Those of the source's are empty unless all are known. */
    protected abstract List<String> header(List<String> sourceNames);

    protected abstract LineWriter writer(
            LineWriter.Parts parts, List<Schema.Column> columns, boolean continued, WriteContext context)
            throws IOException;

    /** Sends the rows of a text that this format has written: a whole file, or else some lines from its middle. */
    protected abstract void cut(String name, InputStream utf8, boolean wholeFile, RowSender out) throws IOException;

    protected static List<Schema.Column> texts(List<String> names) {
        return names.stream().map(name -> new Schema.Column(name, Kind.TEXT)).toList();
    }

    protected static List<String> names(List<Schema.Column> columns) {
        return columns.stream().map(Schema.Column::name).toList();
    }

    @Override
    public final List<Schema.Column> columns(List<Schema.Column> source) {
        List<String> header = header(names(source));
        return IntStream.range(0, header.size())
                .mapToObj(at -> new Schema.Column(
                        header.get(at),
                        Kind.TEXT,
                        0,
                        -1,
                        true,
                        source.size() == header.size() ? source.get(at).type() : ""))
                .toList();
    }

    /** A zip archive and a byte-order mark make a file one whole. */
    @Override
    public boolean hasParts() {
        Charset charset = Settings.charset(config);
        return Compression.of(config) != Compression.ZIP
                && "aa".getBytes(charset).length == 2 * "a".getBytes(charset).length;
    }

    @Override
    public final FileFormat.RowWriter open(OutputFile file, WriteContext context) throws IOException {
        String entry = file.name().replaceFirst("(?i)(?<=.)\\.zip$", "");
        LineWriter.Parts parts = () ->
                new LineEncoder(Settings.charset(config), Compression.of(config).pack(entry, file.stream()));
        return writer(parts, file.columns(), file.continued(), context);
    }

    @Override
    public final void read(InputFile file, Context context, RowSender out) throws IOException {
        Charset charset = Settings.charset(config);
        try (InputStream in = file.open(0)) {
            Compression.of(config).unpack(file.label(), in, (entry, text) -> {
                cut(entry, charset.equals(UTF_8) ? text : new Utf8Transcoder(text, charset), true, out);
                return true;
            });
        }
    }

    @Override
    public final FileFormat.RowWriter convert(List<Schema.Column> columns, WriteContext context, RowSender out)
            throws IOException {
        LineEncoder cutting = new LineEncoder(Settings.charset(config), OutputStream.nullOutputStream()) {

            /** A mark at the start is dropped, and must not be the first value's own. */
            @Override
            void write(WriteBuffer lines) throws IOException {
                InputStream text = new SequenceInputStream(
                        new ByteArrayInputStream(BYTE_ORDER_MARK),
                        new ByteArrayInputStream(lines.array(), 0, lines.length()));
                cut("the source", text, false, out);
            }
        };
        return writer(() -> cutting, columns, true, context);
    }
}
