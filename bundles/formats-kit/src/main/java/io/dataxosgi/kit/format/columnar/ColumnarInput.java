package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.ColumnUnion;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads files whose values have types: only the columns that the job asks for, and a large file by several tasks. */
public final class ColumnarInput implements FileFormat.Input {

    private static final String FIRST_BLOCK = "firstBlock";
    private static final String END_BLOCK = "endBlock";

    /** A hash of the names that the first file gives to the columns that are chosen by their places. */
    private static final String NAMES = "names";

    private final ColumnarFile.Opener opener;
    private final ColumnUnion union = new ColumnUnion();
    private final boolean byNames;
    private final FormatCheck check;
    private final Config config;
    private final Context context;
    private final boolean asWritten;

    /** Those that the job lists, or takes by their places. */
    private List<Schema.Column> columns = List.of();

    private List<String> firstNames = List.of();

    /** Takes whether the parameters are a writer's, whose files are read back with every value as it is. */
    public ColumnarInput(String format, ColumnarFile.Opener opener, Config config, Context context, boolean asWritten) {
        this.opener = opener;
        this.check = new FormatCheck(format, config);
        this.config = config;
        this.context = context;
        this.asWritten = asWritten;
        this.byNames = !asWritten && DeclaredColumn.all(config).isEmpty() && !config.get(ColumnKeys.BY_POSITION);
    }

    /** Each column has a type that holds the values of every file that was probed. */
    @Override
    public List<Schema> schemas() {
        union.checkForRenaming();
        List<Schema.Column> all = union.columns().isEmpty() ? columns : union.columns();
        return all.isEmpty()
                ? List.of()
                : List.of(new Schema(
                        "",
                        all.stream()
                                .map(column -> column.kind() == Kind.NULL
                                        ? new Schema.Column(column.name(), Kind.TEXT)
                                        : column)
                                .toList(),
                        List.of()));
    }

    @Override
    public void probe(InputFile file) throws IOException {
        try (ColumnarFile opened = open(file)) {
            if (opened.fields().isEmpty()) {
                return;
            }
            Projection projection = project(file, check.decode(file, opened::typedFields), State.EMPTY);
            List<Schema.Column> own = projection.described();
            if (byNames && !Projection.isNameless(opened.fields())) {
                union.add(file.label(), own);
                return;
            }
            List<Schema.Column> earlier = columns;
            columns = own.size() != earlier.size()
                    ? (earlier.isEmpty() ? own : earlier)
                    : IntStream.range(0, own.size())
                            .mapToObj(at -> ColumnUnion.wider(earlier.get(at), own.get(at)))
                            .toList();
            firstNames = firstNames.isEmpty() ? projection.namesByIndex() : firstNames;
            compareNames(file, projection, shared());
        }
    }

    @Override
    public State shared() {
        return config.get(ColumnKeys.BY_POSITION) || firstNames.isEmpty()
                ? union.state()
                : State.EMPTY.with(NAMES, firstNames.hashCode());
    }

    /** Reads a file to its end, to fail if it is damaged. */
    public void readThrough(InputFile file) throws IOException {
        try (ColumnarFile opened = open(file)) {
            List<ColumnarFile.Block> blocks = opened.blocks();
            if (blocks.stream().anyMatch(block -> block.rows() != 0)) {
                TypedValue[] values =
                        opened.fields().stream().map(field -> new TypedValue()).toArray(TypedValue[]::new);
                ColumnarFile.Cursor cursor = check.decode(file, () -> opened.read(0, blocks.size(), values));
                long rows = blocks.stream().mapToLong(ColumnarFile.Block::rows).sum();
                long row = 0;
                while (advance(file, cursor, row, rows)) {
                    row++;
                }
            }
        }
    }

    @Override
    public List<Split> split(InputFile file, Split whole, long share) throws IOException {
        if (file.size() <= share) {
            return List.of(whole);
        }
        List<Split> parts = new ArrayList<>();
        try (ColumnarFile opened = open(file)) {
            List<ColumnarFile.Block> blocks = opened.blocks();
            int first = 0;
            long bytes = 0;
            for (int end = 1; end <= blocks.size(); end++) {
                bytes += blocks.get(end - 1).bytes();
                if (end == blocks.size() || bytes + blocks.get(end).bytes() / 2 > share) {
                    parts.add(Split.of(whole.state().with(FIRST_BLOCK, first).with(END_BLOCK, end))
                            .weighing(bytes));
                    first = end;
                    bytes = 0;
                }
            }
        }
        return parts.isEmpty() ? List.of(whole) : parts;
    }

    @Override
    public void read(InputFile file, State split, RowSender out) throws IOException {
        try (ColumnarFile opened = open(file)) {
            List<ColumnarFile.Block> blocks = opened.blocks();
            int first = split.has(FIRST_BLOCK) ? (int) split.number(FIRST_BLOCK) : 0;
            int end = split.has(END_BLOCK) ? (int) split.number(END_BLOCK) : blocks.size();
            long rows = blocks.subList(first, end).stream()
                    .mapToLong(ColumnarFile.Block::rows)
                    .sum();
            if (rows == 0) {
                return;
            }
            Projection projection = project(file, opened.fields(), split);
            compareNames(file, projection, split);
            Bookmark bookmark = new Bookmark(split);
            out.source(
                    file.label(),
                    opened.fields().stream().map(Schema.Column::name).toList());
            ColumnarFile.Cursor cursor = check.decode(file, () -> opened.read(first, end, projection.values()));
            for (long row = 0; advance(file, cursor, row, rows); row++) {
                if (bookmark.admits(out)) {
                    out.line(cursor.line());
                    projection.send(out);
                }
                if (row % 1024 == 0) {
                    out.progress(rows < 0 ? cursor.progress() : (double) row / rows);
                }
            }
        }
    }

    /** The mended values are texts, which the columns' types convert. */
    @Override
    public Reader.Replay replay() {
        Map<List<String>, Projection> byNames = new HashMap<>();
        return (names, values, out) -> {
            List<Schema.Column> fields = names.stream()
                    .map(name -> new Schema.Column(name, Kind.TEXT))
                    .toList();
            try {
                byNames.computeIfAbsent(names, absent -> project("a rejected row", fields, shared()))
                        .addTexts(values, out);
            } catch (IllegalArgumentException e) {
                throw new DataException("no such column", String.valueOf(e.getMessage()));
            }
        };
    }

    /** A table whose columns were moved or added keeps its old files, in which an index means something else. */
    private void compareNames(InputFile file, Projection projection, State first) {
        List<String> names = projection.namesByIndex();
        if (first.has(NAMES) && !names.isEmpty() && names.hashCode() != first.number(NAMES)) {
            throw new JobException(file.label() + " has the columns " + names + " where the first file has "
                    + (firstNames.isEmpty() ? "others" : firstNames)
                    + "; list the columns by name, with \"supportAddMiddleColumn\": true if some files lack one,"
                    + " or if they were only renamed, set \"columnsByPosition\": true");
        }
    }

    private Projection project(InputFile file, List<Schema.Column> fields, State split) {
        try {
            return project(file.label(), fields, split);
        } catch (IllegalArgumentException e) {
            throw new JobException(file.label() + ": " + e.getMessage(), e);
        }
    }

    private Projection project(String label, List<Schema.Column> fields, State split) {
        List<DeclaredColumn> listed = asWritten ? List.of() : DeclaredColumn.all(config);
        if (byNames && !Projection.isNameless(fields)) {
            listed = DeclaredColumn.named(ColumnUnion.toRead(
                    label, fields.stream().map(Schema.Column::name).toList(), split));
        }
        return new Projection(
                fields,
                listed.isEmpty() ? DeclaredColumn.every(fields.size()) : listed,
                asWritten ? Optional.empty() : config.find(TextReaderKeys.NULL_FORMAT),
                byNames || config.get(ColumnKeys.BY_NAME),
                asWritten ? List.of() : config.get(HiveKeys.IGNORED),
                context);
    }

    private ColumnarFile open(InputFile file) throws IOException {
        check.expect(file);
        return check.decode(file, () -> opener.open(file));
    }

    /** Goes to a row, and returns whether there is one. The rows are negative if they are not counted. */
    private boolean advance(InputFile file, ColumnarFile.Cursor cursor, long row, long rows) throws IOException {
        try {
            boolean there = row != rows && cursor.next();
            if (!there && row < rows) {
                throw new EOFException("it has fewer rows than its footer says");
            }
            return there;
        } catch (IOException | RuntimeException e) {
            throw check.unreadable(file, e);
        }
    }
}
