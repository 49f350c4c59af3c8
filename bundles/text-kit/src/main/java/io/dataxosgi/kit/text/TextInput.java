package io.dataxosgi.kit.text;

import io.dataxosgi.kit.file.InputFormat;
import io.dataxosgi.kit.file.Source;
import io.dataxosgi.kit.file.SourceFile;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.RowCount;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads delimited text as a reader's parameters describe it. One instance serves any number of files. */
public final class TextInput implements InputFormat<Source> {
    private static final Parameter<Integer> BUFFER_SIZE = Parameter.integer(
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

    private static final Parameter<Long> SPLIT_SIZE = Parameter.longInteger(
                    "splitSize",
                    "The fewest bytes in each part when channels share a file; 0 keeps every file in one task, in order.",
                    0,
                    Long.MAX_VALUE)
            .orElse(16L << 20);

    private final DateForms dates = new DateForms();
    private final long splitSize;
    private final boolean doubts;
    private final boolean delimiterIsNamed;
    private final Packing packing;
    private final Charset charset;
    private final Dialect dialect;
    private final Layout layout;
    private final int bufferSize;
    private final int maxRowSize;
    private final Context context;

    /** The parameters must have passed {@link #validate}. */
    public TextInput(Config config, Context context) {
        this(config, false, context);
    }

    private TextInput(Config config, boolean byExtension, Context context) {

        this.charset = Settings.charset(config);
        this.dialect = Dialect.of(config);
        this.packing = new Packing(config, dialect.delimiter().equals("\0"), byExtension);
        this.doubts = !config.get(Packing.TRUST_SETTINGS);
        this.delimiterIsNamed = Dialect.namesDelimiter(config);
        this.layout = Layout.of(config);
        this.bufferSize = config.get(BUFFER_SIZE);
        this.maxRowSize = config.get(MAX_ROW_SIZE);
        this.splitSize = config.get(SPLIT_SIZE);
        this.context = context;
    }

    /** For Hive's files, whose extensions give their compression unless the job does. */
    public static TextInput ofHive(Config config, Context context) {
        return new TextInput(config, true, context);
    }

    /** What a reader adds to its own parameters. */
    public static List<Parameter<?>> parameters() {
        List<Parameter<?>> all = new ArrayList<>(Layout.PARAMETERS);
        all.addAll(Packing.READER_PARAMETERS);
        all.addAll(Dialect.PARAMETERS);
        all.addAll(NumberStyle.PARAMETERS);
        all.addAll(List.of(MAX_ROW_SIZE, BUFFER_SIZE, SPLIT_SIZE));
        return all;
    }

    public static void validate(Config config, Validation validation) {
        Compression.validateForReading(config, validation);
        validateRows(config, validation);
    }

    /** The text that stands for null. */
    public static Optional<String> nullFormat(Config config) {
        return Dialect.of(config).nullFormat();
    }

    /** Checks all but {@code compress}. */
    public static void validateRows(Config config, Validation validation) {
        Settings.checkCharset(config, validation);
        Dialect.validate(config, validation);
        Layout.validate(config, validation);
    }

    /** The shape of the rows, or none if the columns are not declared. */
    @Override
    public List<Schema> schemas() {
        List<Schema.Column> columns = IntStream.range(0, layout.columns().size())
                .mapToObj(
                        index -> dates.refine(index, layout.columns().get(index).described()))
                .toList();
        return columns.isEmpty() ? List.of() : List.of(new Schema("", columns, List.of()));
    }

    /** Reads the start of a file, and fails if its compression, encoding, delimiter or header is not as declared. */
    @Override
    public void probe(Source source, SourceFile file) throws IOException {
        try (InputStream in = source.read(file, 0)) {
            packing.unpack(file.label(), in, (entry, text) -> {
                open(entry, text).probe(doubts, delimiterIsNamed, dates);
                return false;
            });
        }
    }

    @Override
    public List<Split> split(Source source, SourceFile file, Split whole, long share) throws IOException {
        long count = splitSize == 0 || !packing.isPlain(file.label())
                ? 1
                : Math.min(Math.round((double) file.size() / share), file.size() / splitSize);
        if (count < 2) {
            return List.of(whole);
        }
        try (InputStream in = source.read(file, 0)) {
            return open(file.label(), in).cut(file.size(), count).stream()
                    .map(stretch -> stretch.within(whole, file.size()))
                    .toList();
        }
    }

    @Override
    public void read(Source source, SourceFile file, State split, RowSender out) throws IOException {
        Bookmark bookmark = new Bookmark(split);
        Stretch stretch = Stretch.of(split);
        Optional<TextFile.Top> top = stretch.start() == 0 ? Optional.empty() : Optional.of(top(source, file));
        try (InputStream in = source.read(file, stretch.start())) {
            InputStream counted = Packing.reporting(in, stretch.length(file.size()), out);
            if (stretch.start() > 0) {
                open(file.label(), counted, stretch).read(top.orElseThrow(), false, bookmark, out);
                return;
            }
            packing.unpack(file.label(), counted, (entry, text) -> {
                open(entry, text, stretch).read(bookmark, out);
                return true;
            });
        }
    }

    private TextFile.Top top(Source source, SourceFile file) throws IOException {
        try (InputStream in = source.read(file, 0)) {
            return open(file.label(), in).top();
        }
    }

    @Override
    public Optional<Growth> growth() {
        return Optional.of(new Growth() {
            @Override
            public boolean endsRowsAtLineFeeds(SourceFile file) {
                return packing.isPlain(file.label())
                        && dialect.recordDelimiter().isEmpty();
            }

            @Override
            public void count(Source source, SourceFile file, RowCount count) throws IOException {
                try (InputStream in = source.read(file, 0)) {
                    packing.unpack(file.label(), in, (entry, text) -> {
                        open(entry, text).count(count);
                        return count.wantsMore();
                    });
                }
            }
        });
    }

    /** The first bytes of a file's text, in UTF-8. The caller closes the stream. */
    public byte[] head(String name, InputStream in) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        packing.unpack(name, in, (entry, text) -> {
            head.write(text.readNBytes(TableStart.HEAD_SIZE));
            return head.size() == 0;
        });
        return head.toByteArray();
    }

    /** Shows a file's header and rows to a survey. The caller closes the stream. */
    public void survey(String name, InputStream in, Survey survey) throws IOException {
        packing.unpack(name, in, (entry, text) -> {
            open(entry, text).survey(survey);
            return true;
        });
    }

    /** Takes the fields of rows that were rejected, and makes of them what a file's fields would give. */
    @Override
    public Reader.Replay replay() {
        Fields fields = new Fields(dialect);
        Map<List<String>, RowMapper> mappers = new HashMap<>();
        return (names, values, out) -> {
            fields.fill(values);
            RowWidth width = new RowWidth(names);
            if (layout.checksWidth() && !names.isEmpty() && !width.fits(fields)) {
                throw width.fault(fields);
            }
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

    private TextFile open(String name, InputStream utf8) throws IOException {
        return open(name, utf8, Stretch.ALL);
    }

    private TextFile open(String name, InputStream utf8, Stretch stretch) throws IOException {
        RecordScanner scanner = new RecordScanner(name, utf8, dialect, charset, bufferSize, maxRowSize, stretch);
        return new TextFile(name, scanner, dialect, layout, context);
    }

    public Records records() {
        return new Records(dialect, layout, charset, context);
    }
}
