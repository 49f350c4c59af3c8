package io.dataxosgi.engine.stream;

import io.dataxosgi.engine.channel.BatchView;
import io.dataxosgi.engine.channel.PackedRows;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeBatch;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.row.RowBatch;
import org.jspecify.annotations.Nullable;

/** A batch on its way from a source to a sink. Batches go round. */
final class ChangeRows implements ChangeBatch {
    static final int MOST_ROWS = 1024;

    /**
     * The end of some whole transactions, at which the sink commits.
     *
     * @param sequence the rows of the stream so far
     * @param sent those since the last mark that count as records
     * @param committedAt when the source committed the last transaction; 0 if it had nothing more
     */
    record Mark(
            Position position,
            long sequence,
            long transactions,
            long sent,
            long bytes,
            LeftOutRows.Count leftOut,
            long committedAt) {}

    final PackedRows packed = new PackedRows();
    private final BatchView view;
    // An update takes two rows, which stay together.
    private final Change[] changes = new Change[MOST_ROWS + 1];
    private final long[] times = new long[MOST_ROWS + 1];

    @Nullable
    Mark mark;

    ChangeRows(BatchView view) {
        this.view = view.showing(packed);
    }

    void endRow(Change change, long committedAt, String source, long position) {
        changes[packed.size()] = change;
        times[packed.size()] = committedAt;
        packed.endRow(source, position);
    }

    /** Says another thing of the last row. */
    void amend(Change change) {
        changes[packed.size() - 1] = change;
    }

    void clear() {
        packed.clear();
        mark = null;
    }

    @Override
    public RowBatch rows() {
        return view;
    }

    @Override
    public Change change(int row) {
        return changes[row];
    }

    @Override
    public long committedAt(int row) {
        return times[row];
    }
}
