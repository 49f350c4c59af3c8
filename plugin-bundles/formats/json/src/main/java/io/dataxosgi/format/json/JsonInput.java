package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.DateForms;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.stream.Compression;
import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.kit.format.stream.TextStreams;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.file.RowCount;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Reads JSON Lines, or the elements of one array, as a reader's parameters describe them. */
final class JsonInput implements FileFormat.GrowingInput {
    private static final int SAMPLE_SIZE = 100;

    private static final String KEYS = "keys";

    private final Config config;
    private final KeyInference keys = new KeyInference(name -> false);
    private final Context context;
    private final DateForms dates = new DateForms();
    private final TextStreams streams;
    private final boolean doubts;
    private final List<DeclaredColumn> columns;

    /** The parameters must have passed {@link #validate}. */
    JsonInput(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.streams = new TextStreams(config, false, false);
        this.doubts = !config.get(TextReaderKeys.TRUST_SETTINGS);
        this.columns = DeclaredColumn.all(config);
    }

    static void validate(Config config, Validation validation) {
        Settings.checkCharset(config, validation);
        Compression.validateForReading(config, validation);
        DeclaredColumn.validate(config, validation);
        List<Config> entries = config.get(JsonKeys.COLUMN);
        for (Config entry : entries) {

            DeclaredColumn column = DeclaredColumn.of(entry);
            if (column.isByName()
                    && !column.name().isBlank()
                    && !column.isStar()
                    && JsonPath.parse(column.name()).isEmpty()) {
                validation.error(
                        entry.place(),
                        "write the path to one value, as in $.order.items[0] or $['a.b'], with no wildcard or filter");
            }
        }
    }

    @Override
    public List<Schema> schemas() {
        List<Schema.Column> described = dates.describe(DeclaredColumn.all(listing(shared()))).stream()
                .map(column -> new Schema.Column(
                        Names.of(column.name()), column.kind(), column.size(), column.scale(), true, column.type()))
                .toList();
        return described.isEmpty() ? List.of() : List.of(new Schema("", described, List.of()));
    }

    @Override
    public State shared() {
        return !columns.isEmpty()
                ? State.EMPTY
                : State.EMPTY.with(
                        KEYS,
                        keys.columns().stream()
                                .map(entry -> new State(State.EMPTY.format(), entry))
                                .toList());
    }

    /** The parameters, with the keys that were found if the job lists none. */
    private Config listing(State split) {
        return !split.has(KEYS)
                ? config
                : config.with(Map.of(
                        JsonKeys.COLUMN.name(),
                        split.list(KEYS, State.class).stream()
                                .map(State::values)
                                .toList()));
    }

    private RowParser parser(State split) {
        return new RowParser(listing(split), columns.isEmpty(), context);
    }

    /**
     * Shows every row of a file.
     *
     * @param strict whether a row that would be dirty fails the job
     */
    void scan(InputFile file, KeyInference inference, boolean strict) throws IOException {
        streams.unpack(file, (name, text) -> {
            RowCutter rows = cutter(name, text);
            for (boolean first = true; rows.next(); first = false) {
                try {
                    rows.showTo(inference);
                } catch (DataException e) {
                    refuseDamage(name, rows, e);
                    if (strict || (first && !e.reason().equals(JsonScanner.NOT_JSON))) {
                        throw new JobException(name + ", line " + rows.line() + ": " + e.getMessage());
                    }
                }
            }
            return true;
        });
    }

    /** A key may first show in the last row, so a job that lists none has the whole file read. */
    @Override
    public void probe(InputFile file) throws IOException {
        if (columns.isEmpty()) {
            scan(file, keys, false);
            return;
        }

        streams.unpack(file, (name, text) -> {
            probe(name, cutter(name, text));
            return false;
        });
    }

    /** Only lines can be told apart without reading the values. */
    @Override
    public List<Split> split(InputFile file, Split whole, long share) throws IOException {
        return streams.split(file, whole, share, (utf8, count) -> {
            RowCutter rows = cutter(file.label(), utf8);
            return rows.hasRowOnEachLine() ? RecordRange.cut(rows, file.size(), count) : List.of(RecordRange.ALL);
        });
    }

    @Override
    public void read(InputFile file, State split, RowSender out) throws IOException {
        Bookmark bookmark = new Bookmark(split);
        RecordRange range = RecordRange.of(split);
        RowParser parser = parser(split);
        streams.read(file, range, out, (name, text) -> {
            out.source(name);
            RowCutter rows = cutter(name, text, range);
            while (rows.next()) {
                if (bookmark.admits(out)) {
                    send(name, rows, parser, out);
                }
            }
            return true;
        });
    }

    @Override
    public boolean endsRowsAtLineFeeds(InputFile file) {
        return streams.isPlain(file.label());
    }

    @Override
    public void count(InputFile file, RowCount count) throws IOException {
        streams.unpack(file, (name, text) -> {
            RowCutter rows = cutter(name, text);
            while (count.wantsMore() && rows.next()) {
                count.add(() -> rows.text().strip());
            }
            return count.wantsMore();
        });
    }

    /** A rejected row has one value: its JSON. */
    @Override
    public Reader.Replay replay() {
        RowParser parser = parser(shared());
        return (names, values, out) -> {
            String json = values.size() == 1 ? values.get(0) : null;
            if (json == null) {
                throw new DataException(JsonScanner.NOT_JSON, "values must hold the row's JSON as its only text");
            }
            byte[] utf8 = json.getBytes(UTF_8);
            parser.parse(utf8, 0, utf8.length);
            parser.addCells(out);
        };
    }

    private RowCutter cutter(String name, InputStream text) throws IOException {
        return cutter(name, text, RecordRange.ALL);
    }

    private RowCutter cutter(String name, InputStream text, RecordRange range) throws IOException {
        String layout = range.start() == 0 ? config.get(JsonKeys.LAYOUT) : "lines";
        return new RowCutter(name, text, layout, config.get(TextReaderKeys.MAX_ROW_SIZE), range);
    }

    private static void send(String name, RowCutter rows, RowParser parser, RowSender out) {
        out.line(rows.line());
        try {
            rows.parseBy(parser);
            parser.addCells(out);
        } catch (DataException e) {
            refuseDamage(name, rows, e);
            out.reject(e, List.of(rows.text()));
            return;
        }
        out.send();
    }

    /** One stray quote moves the ends of all later rows, so many could pass as a single dirty one. */
    private static void refuseDamage(String name, RowCutter rows, DataException fault) {
        if (!rows.hasRowOnEachLine() && fault.reason().equals(JsonScanner.NOT_JSON)) {
            throw new JobException(
                    name + ", line " + rows.line() + ": the row that starts here is " + fault.getMessage()
                            + ". Unlike in JSON Lines, the rows after it cannot be told apart; mend the file");
        }
    }

    private void probe(String name, RowCutter rows) throws IOException {
        RowParser parser = parser(shared());
        int seen = 0;
        int damaged = 0;
        for (; seen < SAMPLE_SIZE && rows.next(); seen++) {
            try {
                rows.parseBy(parser);
                parser.noteNearMisses();
                parser.showDates(dates);
            } catch (DataException e) {
                refuseDamage(name, rows, e);
                damaged += e.reason().equals(JsonScanner.NOT_JSON) ? 1 : 0;
            }
        }
        if (seen > 1 && damaged == seen) {
            throw new JobException(name + ": none of the first " + seen
                    + " lines is JSON; the file must have a row on each line, or be one array");
        }
        if (seen > damaged) {
            checkKeys(name, parser);
        }
    }

    /** Rows need not have every key, so one that is absent is an error only where it looks like one. */
    private void checkKeys(String name, RowParser parser) {
        Map<String, String> absent = parser.neverFound();
        long wanted = columns.stream().filter(column -> !column.isConstant()).count();
        absent.forEach((column, similar) -> {
            if (doubts && (!similar.isEmpty() || absent.size() == wanted)) {
                throw new JobException(name + ": the first rows have no " + column
                        + (similar.isEmpty() ? ", nor any other of the columns" : ", but they have \"" + similar + "\"")
                        + "; correct the name in column" + TextStreams.OR_TRUST);
            }
            context.warn("the first rows of a file have no " + column + ", which reads as null");
        });
    }
}
