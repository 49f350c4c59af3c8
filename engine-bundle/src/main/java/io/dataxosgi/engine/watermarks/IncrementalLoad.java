package io.dataxosgi.engine.watermarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.connector.ReaderJob;
import io.dataxosgi.engine.connector.WriterJob;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.FilledTables;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Watermark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a load has to do if its reader reads only what is new. For any other, each step does nothing. */
public final class IncrementalLoad {
    private final LoadJournal journal;
    private final JobState state;
    private final Job job;
    private final ReaderJob reader;
    private final WriterJob writer;

    public IncrementalLoad(Connectors connectors) {
        this.journal = connectors.journal();
        this.state = journal.state();
        this.job = state.job();
        this.reader = connectors.reader();
        this.writer = connectors.writer();
    }

    /** Narrows a new load to what is new, unless that could lose or double rows. */
    public void start() {
        if (!journal.hasReached(Phase.COMMITTED) && needsFilledTarget()) {
            refuseEmptiedTarget();
        }
        if (journal.isResumed() || reader.increment().isEmpty()) {
            return;
        }
        if (!writer.isSafeToRepeat()) {
            if (!journal.isJournalled()) {
                throw new JobException(job.reader().config().place()
                        + ": after a failure, this incremental job would write rows again that "
                        + job.writer().name()
                        + " has stored; remove \"guarantee\": \"none\" from job.setting, or give the target a key and"
                        + " \"writeMode\": \"update\"");
            }
            refuseIfAnEditLostTheWatermarks();
        }
        reader.startIncrement(state.watermarks(), writer.absorbsRepeats());
    }

    private void refuseEmptiedTarget() {
        Set<String> all = state.watermarks().read().keySet();
        if (all.isEmpty()) {
            return;
        }
        filledTables().read().forEach((table, watermarks) -> {
            if (!writer.holdsAtLeast(table, 1)) {
                String reset = watermarks.containsAll(all)
                        ? "`datax watermark JOB --reset`"
                        : watermarks.stream()
                                .map(name -> "`datax watermark JOB --reset --table " + name + "`")
                                .collect(joining(", "));
                throw new JobException(job.writer().config().place() + ": " + table
                        + " has lost the rows of this incremental job's earlier runs, and would hold only the newest;"
                        + " read from the start after " + reset + ", or if they are meant to be taken"
                        + " away, add \"allowEmptiedTarget\": true to job.setting");
            }
        });
    }

    private void refuseIfAnEditLostTheWatermarks() {
        Path own = state.watermarks().file();
        if (Files.exists(own)) {
            return;
        }
        state.journals().ofOtherJobs().stream()
                .filter(other -> other.readOwner()
                        .filter(owner -> state.identity().isEditOf(owner.origin(), owner.fingerprint()))
                        .isPresent())
                .max(Comparator.comparing(other ->
                        other.readOwner().map(owner -> owner.origin().millis()).orElse(0L)))
                .ifPresent(former -> {
                    throw new JobException("this job has no watermarks since its URLs, tables or paths were edited, so"
                            + " it would add all rows again; if it reads the same rows as before, copy "
                            + former.watermarks().file() + " to " + own
                            + "; to read from the start, run `datax watermark JOB --reset`");
                });
    }

    /** For once the target has committed. Doing it again changes nothing. */
    public void advanceWatermarks() {
        if (reader.increment().isPresent()) {
            Map<String, Watermark> marks = state.watermarks().read();
            marks.putAll(reader.reached(journal.entry().tasks()));
            state.watermarks().write(marks);
            state.journals()
                    .shared()
                    .writeOwner(state.identity().origin(), state.identity().fingerprint());
        }
    }

    /** Lets the next run see whether the target has lost its rows. For after postSql, which may empty it by design. */
    public void rememberFilledTables() {
        if (!needsFilledTarget()) {
            return;
        }
        Map<String, List<String>> before = filledTables().read();
        Map<String, List<String>> filled = new TreeMap<>(before);
        journal.entry().tasks().stream()
                .collect(groupingBy(task -> task.target().table()))
                .forEach((table, tasks) -> {
                    Set<String> watermarks = new TreeSet<>(before.getOrDefault(table, List.of()));
                    watermarks.addAll(reader.reached(tasks).keySet());
                    filled.put(table, List.copyOf(watermarks));
                });
        filled.entrySet().removeIf(table -> table.getValue().isEmpty() || !writer.holdsAtLeast(table.getKey(), 1));
        if (!filled.equals(before)) {
            filledTables().write(filled);
        }
    }

    private boolean needsFilledTarget() {
        return reader.increment().isPresent() && !job.faults().allowsEmptiedTarget() && !writer.clearsTarget();
    }

    private FilledTables filledTables() {
        return state.journals().shared().filledTables();
    }
}
