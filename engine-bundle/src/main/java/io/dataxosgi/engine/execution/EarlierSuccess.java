package io.dataxosgi.engine.execution;

import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.RunStatus;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The answer to a request whose key has succeeded before: that run, from the history, with no work of its own. */
public record EarlierSuccess(RunStatus run) implements JobRun {
    @Override
    public String id() {
        return run.id();
    }

    @Override
    public CompletionStage<JobReport> completion() {
        return CompletableFuture.completedStage(Report.repeating(run));
    }

    @Override
    public void cancel(String reason) {
        // It has ended.
    }
}
