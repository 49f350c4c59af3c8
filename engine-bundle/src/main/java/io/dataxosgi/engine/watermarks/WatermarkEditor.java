package io.dataxosgi.engine.watermarks;

import io.dataxosgi.api.job.WatermarkEdit;
import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import java.util.List;
import java.util.Map;

/** Shows, sets or resets the watermarks of a job. */
public record WatermarkEditor(RunContext run, WatermarkEdit edit) {
    public void apply() {
        boolean found = false;
        for (Job job : JobOpener.open(run).jobs()) {
            try (JobState state = new JobState(run, job)) {
                found |= run.phases().call("watermarks", () -> applyTo(state));
            }
        }
        if (!found) {
            throw new JobException(
                    "the job has no watermark for " + edit.table() + "; leave out --table to see those that it has");
        }
    }

    /** Returns whether the edit found its table in this entry of the content. */
    private boolean applyTo(JobState state) {
        Map<String, Watermark> marks = state.watermarks().read();
        boolean found = edit.table().isEmpty() || marks.containsKey(edit.table());
        if (edit.action() != WatermarkEdit.Action.SHOW) {
            lockAtRest(state);
            marks = state.watermarks().read();
            if (edit.action() == WatermarkEdit.Action.SET) {
                found = set(state, marks);
            } else {
                marks.keySet().removeIf(this::isChosen);
            }
            state.watermarks().write(marks);
            state.journals().shared().filledTables().forget(this::isChosen);
        }
        marks.forEach((table, mark) -> {
            if (isChosen(table)) {
                run.outcome().note(table + ": " + (mark.value().isEmpty() ? "no value yet" : mark.value()));
            }
        });
        return found;
    }

    /** An unfinished load would set the watermarks again. */
    private static void lockAtRest(JobState state) {
        Journal shared = state.journals().shared();
        shared.lock();
        shared.read(false).filter(state::binds).ifPresent(earlier -> {
            throw new JobException(
                    "run " + earlier.loadId() + " of this job is unfinished; run the job to finish it first");
        });
    }

    private boolean set(JobState state, Map<String, Watermark> marks) {
        BoundPlugin<Reader> reader = state.job().reader();
        Connectors connectors = new Connectors(state.job(), state);
        try {
            connectors.reader().init();
            String plain = reader.config().place() + ": the job is not incremental, so it has no watermark";
            Increment increment = connectors.reader().increment().orElseThrow(() -> new JobException(plain));
            List<String> tables = reader.call("watermark", increment::tables).stream()
                    .filter(this::isChosen)
                    .toList();
            if (tables.isEmpty() && edit.table().isEmpty()) {
                throw new JobException("the watermarks of " + reader.name() + " cannot be set, only reset");
            }
            for (String table : tables) {
                reader.run("watermark", () -> increment.check(table, edit.value()));
                marks.put(table, new Watermark(edit.value(), State.EMPTY));
            }
            return !tables.isEmpty();
        } finally {
            connectors.destroy();
        }
    }

    private boolean isChosen(String table) {
        return edit.table().isEmpty() || edit.table().equals(table);
    }
}
