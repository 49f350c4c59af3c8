package io.dataxosgi.engine.stream;

import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Schema;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that one side of a session rejects or passes over. They count once their transaction is committed. */
final class LeftOutRows implements AutoCloseable {
    private final StreamRun stream;
    private final Survey.Flow flow;
    private final String stage;
    private final String plugin;
    private final RejectedPart part;
    private long dirty;
    private long filtered;
    private long rejected;

    /** Those since the last commit, and all of the session's that are in a file. */
    record Count(long dirty, long filtered, Optional<Segment> segment) {}

    LeftOutRows(StreamSession session, Survey.Flow flow, String stage, String plugin) {
        this.stream = session.stream;
        this.flow = flow;
        this.stage = stage;
        this.plugin = plugin;
        this.part = stream.dirtyRows().store().newPart(session.number + "-" + stage);
    }

    void reject(Place place, DataException cause, RejectedRow.Values values) {
        reject(stage, plugin, place, cause, values, null);
    }

    void reject(
            String at, String by, Place place, DataException cause, RejectedRow.Values values, @Nullable Schema input) {
        String fault = DirtyRows.describe(by, place.source(), cause);
        if (flow == Survey.Flow.CHANGES) {
            throw new JobException(
                    "the stream stops before a transaction with a row that cannot be applied: " + fault
                            + ". To pass it over would leave the target wrong for good. Remove the cause and run the job again, or copy that table afresh with --recopy");
        }
        ErrorLimit limit = stream.dirtyRows().limit();
        if (limit.records().isEmpty() && limit.fraction().isEmpty()) {
            throw new JobException(
                    "the stream stops before a dirty row: " + DirtyRows.describe(by, place.describe(0), cause)
                            + ". To pass such rows over, and keep them in a file, add \"errorLimit\": {\"record\": 100} to job.setting");
        }
        stream.dirtyRows().add(part, new RejectedRow.Origin(at, by, "", 0, place, input), cause, values, rejected++);
        dirty++;
    }

    void filter() {
        filtered++;
    }

    /** For rows that the target has dropped without an error. */
    void passOver(long rows) {
        if (rows > 0 && flow == Survey.Flow.CHANGES) {
            throw new JobException("the target has passed over " + rows
                    + " rows, as by a trigger or a rule; remove that, and run the job again");
        }
        filtered += rows;
    }

    boolean isEmpty() {
        return dirty + filtered == 0;
    }

    /** Counts anew from here. */
    Count take() {
        part.sync();
        Count count = new Count(dirty, filtered, part.segment());
        dirty = 0;
        filtered = 0;
        return count;
    }

    @Override
    public void close() {
        part.close();
    }
}
