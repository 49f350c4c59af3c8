package io.dataxosgi.plugin.hdfs;

import io.dataxosgi.kit.file.InputFormat;
import io.dataxosgi.kit.file.SourceFile;
import io.dataxosgi.kit.text.Records;
import io.dataxosgi.kit.text.TextInput;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** Hive's sequence files: each value is a row of delimited text, with no quoting. The keys are ignored. */
record SequenceInput(TextInput text) implements InputFormat<HdfsSource> {
    private static final String TYPE = "seq";

    @Override
    public List<Schema> schemas() {
        return text.schemas();
    }

    @Override
    public void probe(HdfsSource source, SourceFile file) throws IOException {
        open(source, file).close();
    }

    @Override
    public void read(HdfsSource source, SourceFile file, State split, RowSender out) throws IOException {
        Bookmark bookmark = new Bookmark(split);
        Records records = text.records();
        out.source(file.label());
        try (SequenceFile.Reader reader = open(source, file)) {
            Text value = new Text();
            Writable key = newKey(reader, file);
            while (next(reader, key, value, file)) {
                if (bookmark.admits(out)) {
                    records.sendLine(ByteBuffer.wrap(value.getBytes(), 0, value.getLength()), out);
                }
                out.progress((double) reader.getPosition() / file.size());
            }
        }
    }

    @Override
    public Reader.Replay replay() {
        return text.replay();
    }

    /** Hadoop takes a block that is cut off for the end of the file. */
    private static boolean next(SequenceFile.Reader reader, Writable key, Text value, SourceFile file)
            throws IOException {
        try {
            long before = reader.getPosition();
            boolean more = reader.next(key, value);
            // A file may end with a sync mark: its escape and its hash.
            if (!more && before != file.size() && before + Integer.BYTES + 16 != file.size()) {
                throw new EOFException();
            }
            return more;
        } catch (EOFException e) {
            throw new IOException(file.label() + ": it ends too early; it may be damaged, or not yet complete", e);
        }
    }

    private static Writable newKey(SequenceFile.Reader reader, SourceFile file) {
        if (!reader.getKeyClassName().startsWith("org.apache.hadoop.io.")) {
            throw new JobException(file.label() + " has keys of " + reader.getKeyClassName()
                    + ", but only Hadoop's own types can be read");
        }
        return (Writable) ReflectionUtils.newInstance(reader.getKeyClass(), null);
    }

    private SequenceFile.Reader open(HdfsSource source, SourceFile file) throws IOException {
        FileTypes.expect(TYPE, source, file);
        FSDataInputStream in = source.open(file, 0);
        try (InputStream header = source.open(file, 4)) {
            DataInputStream names = new DataInputStream(header);
            Text.readString(names, 1000);
            String values = Text.readString(names, 1000);
            if (!values.equals(Text.class.getName())) {
                throw new JobException(file.label() + " has values of " + values + ", but only Text can be read");
            }
            return new SequenceFile.Reader(
                    new Configuration(false), SequenceFile.Reader.stream(in), SequenceFile.Reader.length(file.size()));
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e instanceof JobException worded
                    ? worded
                    : new JobException(file.label() + " cannot be read as seq: " + Cluster.brief(e), e);
        }
    }
}
