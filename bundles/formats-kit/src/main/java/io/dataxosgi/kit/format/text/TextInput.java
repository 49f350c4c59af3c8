package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.ColumnUnion;
import io.dataxosgi.kit.format.column.DateForms;
import io.dataxosgi.kit.format.stream.Compression;
import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.kit.format.stream.TextStreams;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.file.RowCount;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads delimited text as a reader's parameters describe it. One instance serves any number of files. */
public class TextInput implements FileFormat.GrowingInput {
    private final DateForms dates = new DateForms();
    private final ColumnUnion union = new ColumnUnion();
    private final TextStreams streams;
    private final Config config;
    private final RowLayout layout;
    private final Context context;

    /**
     * The parameters must have passed {@link #validate}.
     *
     * @param byExtension whether a file's extension gives its compression where the job gives none
     */
    public TextInput(Config config, boolean byExtension, Context context) {
        this.config = config;
        this.layout = RowLayout.of(config);
        this.streams = new TextStreams(config, layout.syntax().delimiter().equals("\0"), byExtension);
        this.context = context;
    }

    public static void validate(Config config, Validation validation) {
        Compression.validateForReading(config, validation);
        validateRows(config, validation);
    }

    /** Checks all but {@code compress}. */
    public static void validateRows(Config config, Validation validation) {
        Settings.checkCharset(config, validation);
        CsvSyntax.validate(config, validation);
        RowLayout.validate(config, validation);
    }

    /** The shape of the rows, or none if neither the job nor a header names the columns. */
    @Override
    public List<Schema> schemas() {
        union.checkForRenaming();
        List<Schema.Column> columns = layout.columns().isEmpty() ? union.columns() : dates.describe(layout.columns());
        return columns.isEmpty() ? List.of() : List.of(new Schema("", columns, List.of()));
    }

    @Override
    public State shared() {
        return union.state();
    }

    /** Reads the start of a file, and fails if its compression, encoding, delimiter or header is not as declared. */
    @Override
    public void probe(InputFile file) throws IOException {
        streams.unpack(file, (entry, text) -> {
            open(entry, text)
                    .probe(!config.get(TextReaderKeys.TRUST_SETTINGS), CsvSyntax.namesDelimiter(config), dates)
                    .filter(header -> layout.comparesHeaders())
                    .ifPresent(this::compare);
            return false;
        });
    }

    private void compare(Header header) {
        if (layout.columns().isEmpty() || union.columns().isEmpty()) {
            union.add(
                    header.place(),
                    header.bareNames().stream()
                            .map(name -> new Schema.Column(name, Kind.TEXT))
                            .toList());
        } else {
            layout.forHeader(header, union.state());
        }
    }

    @Override
    public List<Split> split(InputFile file, Split whole, long share) throws IOException {
        return streams.split(
                file, whole, share, (utf8, count) -> open(file.label(), utf8).cut(file.size(), count));
    }

    @Override
    public void read(InputFile file, State split, RowSender out) throws IOException {
        Bookmark bookmark = new Bookmark(split);
        RecordRange range = RecordRange.of(split);
        Optional<TextFile.Top> top = range.start() == 0 ? Optional.empty() : Optional.of(top(file, split));
        streams.read(file, range, out, (entry, text) -> {
            TextFile rows = open(entry, text, range, split);
            if (top.isPresent()) {
                rows.read(top.get(), false, bookmark, out);
            } else {
                rows.read(bookmark, out);
            }
            return true;
        });
    }

    private TextFile.Top top(InputFile file, State split) throws IOException {
        try (InputStream in = file.open(0)) {
            return open(file.label(), in, RecordRange.ALL, split).top();
        }
    }

    @Override
    public boolean endsRowsAtLineFeeds(InputFile file) {
        return streams.isPlain(file.label())
                && layout.syntax().recordDelimiter().isEmpty();
    }

    @Override
    public void count(InputFile file, RowCount count) throws IOException {
        streams.unpack(file, (entry, text) -> {
            open(entry, text).count(count);
            return count.wantsMore();
        });
    }

    /** The first bytes of a file's text, in UTF-8. */
    public byte[] head(InputFile file, int length) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        streams.unpack(file, (entry, text) -> {
            head.write(text.readNBytes(length));
            return head.size() == 0;
        });
        return head.toByteArray();
    }

    /** Takes the header of a file, or of an entry of an archive, and the scanner of its rows. */
    public interface Visitor {
        void visit(String name, Header header, RecordScanner rows) throws IOException;
    }

    public void scan(InputFile file, Visitor visitor) throws IOException {
        streams.unpack(file, (entry, text) -> {
            open(entry, text).scan(visitor);
            return true;
        });
    }

    /** Takes the fields of rows that were rejected, and makes of them what a file's fields would give. */
    @Override
    public Reader.Replay replay() {
        Fields fields = new Fields(layout.syntax());
        Map<List<String>, RowMapper> mappers = new HashMap<>();
        return (names, values, out) -> {
            fields.fill(values);
            RowWidth width = new RowWidth(names);
            if (layout.checksWidth() && !names.isEmpty() && !width.fits(fields)) {
                throw width.fault(fields);
            }
            Header header = new Header("the rejected rows", names);
            mappers.computeIfAbsent(
                            names,
                            absent -> new RowMapper(
                                    layout.columns().isEmpty() ? layout.forHeader(header, shared()) : layout,
                                    header,
                                    context))
                    .map(fields, out);
        };
    }

    private TextFile open(String name, InputStream utf8) throws IOException {
        return open(name, utf8, RecordRange.ALL, State.EMPTY);
    }

    private TextFile open(String name, InputStream utf8, RecordRange range, State split) throws IOException {
        int bufferSize = config.get(TextReaderKeys.BUFFER_SIZE);
        int maxRowSize = config.get(TextReaderKeys.MAX_ROW_SIZE);
        RecordScanner scanner =
                new RecordScanner(name, utf8, layout.syntax(), Settings.charset(config), bufferSize, maxRowSize, range);
        return new TextFile(name, scanner, layout, split, context);
    }

    public RecordSender records() {
        return new RecordSender(layout, Settings.charset(config), context);
    }
}
