package io.dataxosgi.plugin.hdfs;

import io.dataxosgi.kit.file.InputFormat;
import io.dataxosgi.kit.file.SourceFile;
import io.dataxosgi.kit.text.Packing;
import io.dataxosgi.kit.text.Records;
import io.dataxosgi.kit.text.TextInput;
import io.dataxosgi.kit.text.WantedColumn;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hive's RCFile with values that are text, as {@code ColumnarSerDe} writes them. */
record RcInput(TextInput text, boolean surelyText, List<WantedColumn> columns) implements InputFormat<HdfsSource> {
    private static final String TYPE = "rc";

    @Override
    public List<Schema> schemas() {
        return text.schemas();
    }

    @Override
    public void probe(HdfsSource source, SourceFile file) throws IOException {
        try (InputStream in = open(source, file)) {
            RcFile rows = start(in, file);
            RcCoding coding = coding(file);
            for (int seen = 0; seen < RcCoding.SAMPLE && !surelyText; seen++) {
                List<ByteBuffer> row = next(rows, file);
                if (row == null) {
                    break;
                }
                coding.see(row);
            }
            coding.conclude();
        }
    }

    @Override
    public void read(HdfsSource source, SourceFile file, State split, RowSender out) throws IOException {
        Bookmark bookmark = new Bookmark(split);
        Records records = text.records();
        RcCoding coding = coding(file);
        out.source(file.label());
        try (InputStream in = open(source, file)) {
            RcFile rows = start(Packing.reporting(in, file.size(), out), file);
            for (List<ByteBuffer> row = next(rows, file); row != null; row = next(rows, file)) {
                if (!surelyText) {
                    coding.see(row);
                }
                if (bookmark.admits(out)) {
                    records.sendFields(row, out);
                }
            }
            coding.conclude();
        }
    }

    @Override
    public Reader.Replay replay() {
        return text.replay();
    }

    private RcCoding coding(SourceFile file) {
        return new RcCoding(
                file.label(),
                columns.stream()
                        .filter(column -> !column.takes(Kind.TEXT))
                        .flatMap(column -> column.index().stream())
                        .toList());
    }

    private static InputStream open(HdfsSource source, SourceFile file) throws IOException {
        FileTypes.expect(TYPE, source, file);
        return source.open(file, 0);
    }

    private static RcFile start(InputStream in, SourceFile file) throws IOException {
        try {
            return new RcFile(in);
        } catch (IOException | RuntimeException e) {
            throw FileTypes.unreadable(file, TYPE, e);
        }
    }

    private static @Nullable List<ByteBuffer> next(RcFile rows, SourceFile file) throws IOException {
        try {
            return rows.next();
        } catch (IOException | RuntimeException e) {
            throw FileTypes.unreadable(file, TYPE, e);
        }
    }
}
