package io.dataxosgi.engine.connector;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.channel.RowTap;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.load.LoadTotals;
import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.spi.LateRejections;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The rows that the target refuses or passes over during one try at a commit. */
public final class LateRows implements LateRejections {
    /** The staged rows of a task that the target did not take. */
    public record Untaken(long dirty, long filtered) {
        public static final Untaken NONE = new Untaken(0, 0);

        Untaken plus(Untaken other) {
            return new Untaken(dirty + other.dirty, filtered + other.filtered);
        }
    }

    private final Job job;
    private final LoadJournal journal;
    private final Communication staged;
    private final DirtyRows dirtyRows;
    private final boolean last;
    private final RejectedPart part;
    private final Map<Integer, Untaken> byTask = new HashMap<>();
    private long count;
    private long filtered;
    private boolean closed;

    /**
     * Starts with none.
     *
     * @param staged the totals of the tasks
     * @param settling the load's other dirty rows, if the verdict on all of them is still to come
     */
    LateRows(Job job, LoadJournal journal, Communication staged, Optional<DirtyRows> settling) {
        this.job = job;
        this.journal = journal;
        this.staged = staged;
        this.dirtyRows = settling.orElseGet(journal::newDirtyRows);
        this.last = settling.isEmpty();
        this.part = journal.rejected().newPart("commit-" + UUID.randomUUID());
    }

    @Override
    public <E extends Exception> void reject(int taskId, Place place, DataException cause, Cells<E> cells) throws E {
        String table = journal.entry().tasks().get(taskId).target().table();
        RejectedRow.Origin origin =
                new RejectedRow.Origin(RejectedRow.WRITE, job.writer().name(), table, taskId, place, null);
        RowTap tap = new RowTap(
                job.environment().newConverter(),
                row -> dirtyRows.add(part, origin, cause, RejectedRow.Values.of(row), count++));
        cells.addTo(tap);
        tap.send();
        byTask.merge(taskId, new Untaken(1, 0), Untaken::plus);
        if (staged.recordsDirty() + count > journal.errorLimit().mostRecords()) {
            close();
        }
    }

    @Override
    public void filtered(int taskId, long rows) {
        byTask.merge(taskId, new Untaken(0, rows), Untaken::plus);
        filtered += rows;
    }

    Map<Integer, Untaken> byTask() {
        return byTask;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        List<Segment> segments = part.segment().stream().toList();
        try (part) {
            part.sync();
        }
        journal.record(journal.entry().withLateRows(segments, filtered));
        journal.rejected().count(RejectedRows.LATE, segments);
        Communication totals = LoadTotals.withLateRows(staged, List.of(journal.entry()));
        ErrorLimit limit = journal.errorLimit();
        (last ? limit.breachAtEnd(totals, journal.adviceAfterStaging(), warning -> {}) : limit.breachSoFar(totals))
                .ifPresent(breach -> {
                    throw dirtyRows.failure(breach);
                });
    }
}
