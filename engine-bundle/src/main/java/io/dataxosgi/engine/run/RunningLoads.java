package io.dataxosgi.engine.run;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.load.LoadTotals;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.spi.JobException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The loads of one run. They end together, so that a rerun skips those that succeeded. */
public final class RunningLoads {
    private final RunContext run;
    private final List<RunningLoad> loads = new ArrayList<>();
    private boolean over;

    RunningLoads(RunContext run) {
        this.run = run;
        run.outcome().countBy(this::totals);
        run.releases().add(this::release);
    }

    RunningLoad add(JobState job) {
        loads.add(new RunningLoad(
                new LoadJournal(job, loads.isEmpty() ? Optional.empty() : Optional.of(last().journal()))));
        return last();
    }

    /** Those that were started. */
    public List<RunningLoad> all() {
        return Collections.unmodifiableList(loads);
    }

    public RunningLoad last() {
        return loads.get(loads.size() - 1);
    }

    /** The counts of the whole run, and of those that it continues. */
    public Communication totals() {
        Communication totals = LoadTotals.withLateRows(
                run.status().totals(),
                loads.stream().map(load -> load.journal().entry()).toList());
        return retried().map(replay -> LoadTotals.withReplay(totals, replay)).orElse(totals);
    }

    private Optional<Communication> retried() {
        return loads.stream().flatMap(load -> load.retried().stream()).findFirst();
    }

    /** Whether a later run has nothing to go on with. */
    public boolean areOver() {
        return over;
    }

    /** Tells of the dirty rows that the job accepts. */
    void warnOfDirtyRows() {
        last().journal().errorLimit().breachAtEnd(totals(), ErrorLimit.Advice.REPEAT, run.log()::warn);
    }

    /** By index, as even an iterator may be too much when memory has run out. */
    void destroy() {
        for (int i = 0; i < loads.size(); i++) {
            loads.get(i).destroy();
        }
        if (loads.stream().noneMatch(RunningLoad::hasBegun)) {
            return;
        }
        boolean joined = join(loads.get(0).journal().rejected());
        boolean laterOver = true;
        for (int i = loads.size() - 1; i >= 0; i--) {
            laterOver &= loads.get(i).conclude(laterOver);
        }
        over = joined && laterOver;
        if (!run.outcome().hasFailed()) {
            loads.stream()
                    .flatMap(load -> load.unreadSource().stream())
                    .findFirst()
                    .ifPresent(run.outcome()::fail);
        }
    }

    /** The parts still hold the rows, so this is no reason to fail a job that a scheduler would then repeat. */
    private boolean join(RejectedRows rejected) {
        try {
            if (retried().isPresent()) {
                rejected.withdraw();
            } else {
                run.outcome().rejected(rejected.join(), rejected.reasons());
            }
            return true;
        } catch (JobException e) {
            run.log().warn(String.valueOf(e.getMessage()));
            return false;
        }
    }

    /** For once the run's end is recorded: a success that is only known by its journal's absence would be repeated. */
    private void release() {
        try {
            // The first goes last: while its journal is there, the next run is a continuation.
            for (int i = loads.size() - 1; i >= 0; i--) {
                loads.get(i).forget();
            }
            if (over) {
                loads.forEach(load -> load.journal().rejected().deleteParts(run.log()));
            }
        } finally {
            loads.forEach(load -> load.journal().state().close());
        }
    }
}
