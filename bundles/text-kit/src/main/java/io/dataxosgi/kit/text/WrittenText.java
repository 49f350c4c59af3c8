package io.dataxosgi.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.Folder;
import io.dataxosgi.kit.file.OutputFormat;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.List;

/** A writer's text as {@code verify} compares it: the files, and the lines that rows would give, cut by one scanner. */
final class WrittenText implements OutputFormat.Written {
    private static final int BUFFER_SIZE = 1 << 16;
    private static final int MAX_ROW_SIZE = 1 << 30;
    private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

    private final TextFormat format;
    private final Config config;
    private final Dialect dialect;

    WrittenText(TextFormat format, Dialect dialect) {
        this.format = format;
        this.config = format.config();
        this.dialect = dialect;
    }

    /** Names the columns as the header does, or else as the source does. */
    @Override
    public Schema schema(String table, List<Schema> sources) {
        List<String> header = TextOutput.header(config);
        List<Schema.Column> columns = header.isEmpty() && !sources.isEmpty()
                ? sources.get(0).columns()
                : header.stream()
                        .map(name -> new Schema.Column(name, Kind.TEXT))
                        .toList();
        return new Schema(table, columns, List.of());
    }

    @Override
    public void read(Folder folder, String name, Context context, RowSender out) throws IOException {
        try (InputStream in = folder.open(name)) {
            read(folder.label(name), in, out);
        }
    }

    private void read(String name, InputStream in, RowSender out) throws IOException {
        Charset charset = Settings.charset(config);
        Compression.of(config).unpack(name, in, (entry, text) -> {
            send(
                    entry,
                    charset.equals(UTF_8) ? text : new Utf8Transcoder(text, charset),
                    !TextOutput.header(config).isEmpty() || config.get(TextOutput.SOURCE_HEADER),
                    out);
            return true;
        });
    }

    @Override
    public Writer.Task convert(List<String> header, WriteContext context, RowSender out) throws IOException {
        Encoding real = Encoding.of(Settings.charset(config), OutputStream.nullOutputStream());
        Encoding scanning = new Encoding() {
            @Override
            public void check(byte[] utf8, int offset, int length) {
                real.check(utf8, offset, length);
            }

            /** The scanner drops a mark at the start, which must not be the first value's own. */
            @Override
            public void write(LineBuffer lines) throws IOException {
                InputStream text = new SequenceInputStream(
                        new ByteArrayInputStream(BYTE_ORDER_MARK),
                        new ByteArrayInputStream(lines.bytes(), 0, lines.size()));
                send("the source", text, false, out);
            }

            @Override
            public void close() {}
        };
        TextOutput output = new TextOutput(format, () -> scanning, List.of(), true, context);
        return new Writer.Task() {
            @Override
            public void write(RowBatch batch) throws IOException {
                output.write(batch);
            }

            @Override
            public State seal(Checkpoint checkpoint) throws IOException {
                output.finish();
                return State.EMPTY;
            }
        };
    }

    private void send(String name, InputStream utf8, boolean header, RowSender out) throws IOException {
        RecordScanner scanner =
                new RecordScanner(name, utf8, dialect, Settings.charset(config), BUFFER_SIZE, MAX_ROW_SIZE);
        out.source(name);
        if (header) {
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
