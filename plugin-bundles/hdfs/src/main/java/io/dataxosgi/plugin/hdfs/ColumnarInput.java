package io.dataxosgi.plugin.hdfs;

import io.dataxosgi.kit.file.InputFormat;
import io.dataxosgi.kit.file.SourceFile;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.file.Bookmark;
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
import java.util.concurrent.Callable;
import java.util.function.Function;

/** Reads ORC or Parquet: only the columns that the job asks for, and a large file by several tasks. */
final class ColumnarInput implements InputFormat<HdfsSource> {
    private static final String FIRST_BLOCK = "firstBlock";
    private static final String END_BLOCK = "endBlock";

    /** A hash of the names that the first file gives to the columns that are chosen by their places. */
    private static final String NAMES = "names";

    private final String format;
    private final ColumnarFile.Opener opener;
    private final Function<List<Schema.Column>, Projection> projections;
    private final boolean anyNames;

    private List<Schema> schemas = List.of();
    private List<String> firstNames = List.of();

    /** Takes whether an index may meet different names in different files. */
    ColumnarInput(
            String format,
            ColumnarFile.Opener opener,
            Function<List<Schema.Column>, Projection> projections,
            boolean anyNames) {
        this.format = format;
        this.opener = opener;
        this.projections = projections;
        this.anyNames = anyNames;
    }

    /** Those of the first file that has any columns. */
    @Override
    public List<Schema> schemas() {
        return schemas;
    }

    @Override
    public void probe(HdfsSource source, SourceFile file) throws IOException {
        try (ColumnarFile opened = open(source, file)) {
            if (!opened.fields().isEmpty()) {
                Projection projection = project(file, opened);
                if (schemas.isEmpty()) {
                    schemas = List.of(new Schema("", projection.described(), List.of()));
                }
                if (firstNames.isEmpty()) {
                    firstNames = projection.namesByIndex();
                }
                compareNames(file, projection, shared());
            }
        }
    }

    @Override
    public State shared() {
        return anyNames || firstNames.isEmpty() ? State.EMPTY : State.EMPTY.with(NAMES, firstNames.hashCode());
    }

    @Override
    public List<Split> split(HdfsSource source, SourceFile file, Split whole, long share) throws IOException {
        if (file.size() <= share) {
            return List.of(whole);
        }
        List<Split> parts = new ArrayList<>();
        try (ColumnarFile opened = open(source, file)) {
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
    public void read(HdfsSource source, SourceFile file, State split, RowSender out) throws IOException {
        try (ColumnarFile opened = open(source, file)) {
            List<ColumnarFile.Block> blocks = opened.blocks();
            int first = split.has(FIRST_BLOCK) ? (int) split.number(FIRST_BLOCK) : 0;
            int end = split.has(END_BLOCK) ? (int) split.number(END_BLOCK) : blocks.size();
            long rows = blocks.subList(first, end).stream()
                    .mapToLong(ColumnarFile.Block::rows)
                    .sum();
            if (rows == 0) {
                return;
            }
            Projection projection = project(file, opened);
            compareNames(file, projection, split);
            Bookmark bookmark = new Bookmark(split);
            out.source(
                    file.label(),
                    opened.fields().stream().map(Schema.Column::name).toList());
            ColumnarFile.Cursor cursor = decode(file, () -> opened.read(first, end, projection.values()));
            for (long row = 0; row < rows; row++) {
                advance(file, cursor);
                if (bookmark.admits(out)) {
                    projection.send(out);
                }
                if (row % 1024 == 0) {
                    out.progress((double) row / rows);
                }
            }
        }
    }

    /** The mended values are texts, which the columns' types convert. */
    @Override
    public Reader.Replay replay() {
        Map<List<String>, Projection> byNames = new HashMap<>();
        return (names, values, out) -> {
            try {
                byNames.computeIfAbsent(
                                names,
                                absent -> projections.apply(names.stream()
                                        .map(name -> new Schema.Column(name, Kind.TEXT))
                                        .toList()))
                        .addTexts(values, out);
            } catch (IllegalArgumentException e) {
                throw new DataException("no such column", String.valueOf(e.getMessage()));
            }
        };
    }

    /** A table whose columns were moved or added keeps its old files, in which an index means something else. */
    private void compareNames(SourceFile file, Projection projection, State first) {
        List<String> names = projection.namesByIndex();
        if (first.has(NAMES) && !names.isEmpty() && names.hashCode() != first.number(NAMES)) {
            throw new JobException(file.label() + " has the columns " + names + " where the first file has "
                    + (firstNames.isEmpty() ? "others" : firstNames)
                    + "; list the columns by name, with \"supportAddMiddleColumn\": true if some files lack one,"
                    + " or if they were only renamed, set \"columnsByPosition\": true");
        }
    }

    private Projection project(SourceFile file, ColumnarFile opened) {
        try {
            return projections.apply(opened.fields());
        } catch (IllegalArgumentException e) {
            throw new JobException(file.label() + ": " + e.getMessage(), e);
        }
    }

    private ColumnarFile open(HdfsSource source, SourceFile file) throws IOException {
        FileTypes.expect(format, source, file);
        return decode(file, () -> opener.open(source.cluster(), file));
    }

    private void advance(SourceFile file, ColumnarFile.Cursor cursor) throws IOException {
        try {
            if (!cursor.next()) {
                throw new EOFException("it has fewer rows than its footer says");
            }
        } catch (IOException | RuntimeException e) {
            throw FileTypes.unreadable(file, format, e);
        }
    }

    private <T> T decode(SourceFile file, Callable<T> step) throws IOException {
        try {
            return step.call();
        } catch (Exception e) {
            throw FileTypes.unreadable(file, format, e);
        }
    }
}
