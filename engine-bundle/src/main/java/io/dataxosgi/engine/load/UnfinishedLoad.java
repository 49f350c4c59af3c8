package io.dataxosgi.engine.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.task.CheckpointToken;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A load that an earlier run left.
 *
 * @param changes the paths at which the job has changed since, in a way that matters
 */
public record UnfinishedLoad(Journal journal, JournalEntry entry, List<String> changes) {
    private static final int MOST_NAMED_CHANGES = 3;

    /** With no guarantee, nothing tells where a task had got to. */
    public boolean canContinue() {
        return changes.isEmpty() && (entry.isGuaranteed() || entry.isRead());
    }

    /** The newest that is known of each task. */
    public Map<Integer, Sealed> checkpoints() {
        Map<Integer, Sealed> known = new HashMap<>();
        for (int task = 0; task < entry.tasks().size(); task++) {
            Sealed newest = entry.isRead()
                    ? entry.sealed().get(task)
                    : journal.readProgress(entry.loadId(), task).orElse(null);
            if (newest != null) {
                known.put(task, newest);
            }
        }
        return known;
    }

    /** Whether no checkpoint is known. Only the target can tell whether one was sealed at the last instant. */
    public boolean seemsUnbegun() {
        return entry.guarantee() == Guarantee.RESUMABLE && checkpoints().isEmpty();
    }

    /** The rows that its checkpoints cover, for each of the target's tables. */
    public Map<String, Long> rowsByTable() {
        Map<String, Long> rows = new TreeMap<>();
        entry.tasks().forEach(task -> rows.put(task.target().table(), 0L));
        checkpoints().forEach((task, last) -> {
            long written = CheckpointToken.of(last).counters().getOrDefault(Counter.WRITTEN_RECORDS, 0L);
            rows.merge(entry.tasks().get(task).target().table(), written, Long::sum);
        });
        return rows;
    }

    /** The newest that are known, for each of the target's tables. */
    public Map<String, List<State>> receiptsByTable() {
        return checkpoints().entrySet().stream()
                .collect(groupingBy(
                        last -> entry.tasks().get(last.getKey()).target().table(),
                        mapping(last -> last.getValue().receipt(), toList())));
    }

    /** How many rows it has written at least. */
    public long rows() {
        return entry.isGuaranteed() || entry.isRead()
                ? rowsByTable().values().stream().mapToLong(Long::longValue).sum()
                : journal.readLanded(entry.loadId());
    }

    /** How many of its dirty rows replays have made up for. */
    public long mended() {
        return journal.readMended(entry.loadId()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    public boolean isMarked(Journal.Mark mark) {
        return journal.isMarked(entry.loadId(), mark);
    }

    /** Why a run may neither continue this load nor replace it. */
    public JobException refusal(String writer) {
        if (changes.isEmpty() || !(entry.isGuaranteed() || entry.isRead())) {
            return new JobException("run " + entry.loadId() + " of this job failed after at least " + rows()
                    + " rows had landed, and " + writer + " cannot continue it, so this run could write them twice;"
                    + " remove them from the target and run with --restart, or accept doubled rows with"
                    + " \"guarantee\": \"none\" in job.setting");
        }
        return refusalAs("the job has changed in "
                + changes.stream().limit(MOST_NAMED_CHANGES).collect(joining(", "))
                + (changes.size() > MOST_NAMED_CHANGES ? " and more" : "") + "; undo that");
    }

    public JobException refusalAs(String causeAndRemedy) {
        return new JobException("run " + entry.loadId() + " of this job is unfinished, and " + causeAndRemedy
                + " to resume it, or run with --restart to start afresh (the rows that it wrote stay in the target)"
                + rowsWritten());
    }

    /** A sentence to end a refusal with. */
    public String rowsWritten() {
        long rows = rows();
        return rows == 0 ? "" : ". It had written at least " + rows + (rows == 1 ? " row" : " rows");
    }
}
