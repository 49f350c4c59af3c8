package io.dataxosgi.kit.file.partition;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSpool;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Brings the rows of each group together, so that one file is open at a time however many groups there are. A group that
 * comes in a long run is written as it comes, once. All other rows wait in a spool until the end.
 */
public final class RowGrouper implements FileFormat.RowWriter, Closeable {
    private static final int LONG_RUN = 4096;
    private static final int NONE = -1;

    /** What a writer makes of the groups. */
    public interface Groups {
        /** A number from 0, with no gaps. It throws {@link DataException} for a row that belongs in none. */
        int of(Row row);

        /** Starts a file of a group. The one before is finished. */
        FileFormat.RowWriter open(int group) throws IOException;
    }

    private final Groups groups;
    private final WriteContext context;
    private final RowSpool spool;
    private final BitSet waiting = new BitSet();
    private final BitSet opened = new BitSet();
    private FileFormat.@Nullable RowWriter file;
    private int open = NONE;
    private int running = NONE;
    private int runLength;

    public RowGrouper(Groups groups, WriteContext context) {
        this.groups = groups;
        this.context = context;
        this.spool = context.newSpool();
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        int start = 0;
        for (int index = 0; index < batch.size(); index++) {
            int group = groupOf(batch.row(index));
            if (group == NONE || group != open) {
                pass(batch, start, index);
                start = index + 1;
                hold(group, batch.row(index));
            }
        }
        pass(batch, start, batch.size());
    }

    private int groupOf(Row row) {
        try {
            return groups.of(row);
        } catch (DataException e) {
            context.reject(row, e);
            return NONE;
        }
    }

    private void pass(RowBatch batch, int start, int end) throws IOException {
        if (start < end) {
            requireNonNull(file).write(batch.slice(start, end));
            runLength = 0;
        }
    }

    private void hold(int group, Row row) throws IOException {
        if (group == NONE) {
            return;
        }
        spool.add(group, row);
        waiting.set(group);
        runLength = group == running ? runLength + 1 : 1;
        running = group;
        if (runLength >= LONG_RUN && !opened.get(group)) {
            turnTo(group);
        }
    }

    private void turnTo(int group) throws IOException {
        endFile();
        file = groups.open(group);
        open = group;
        opened.set(group);
        waiting.clear(group);
        spool.drain(group, file::write);
    }

    private void endFile() throws IOException {
        if (file != null) {
            file.finish();
            file = null;
        }
    }

    @Override
    public void finish() throws IOException {
        for (int group = waiting.nextSetBit(0); group >= 0; group = waiting.nextSetBit(group)) {
            turnTo(group);
        }
        endFile();
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
