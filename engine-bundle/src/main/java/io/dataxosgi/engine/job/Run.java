package io.dataxosgi.engine.job;

import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.engine.plugin.Cancellation;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A started job, as its caller holds it. */
public final class Run implements JobRun {
    private final String id;
    private final JobRequest request;
    private final Purpose purpose;
    private final Cancellation cancellation = new Cancellation();
    private final AtomicReference<@Nullable String> cancelReason = new AtomicReference<>();
    private final CompletableFuture<JobReport> report = new CompletableFuture<>();

    public Run(String id, JobRequest request, Purpose purpose) {
        this.id = id;
        this.request = request;
        this.purpose = purpose;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public CompletionStage<JobReport> completion() {
        return report.minimalCompletionStage();
    }

    @Override
    public void cancel(String reason) {
        cancelReason.compareAndSet(null, reason);
        cancellation.cancel();
    }

    public void complete(JobReport result) {
        report.complete(result);
    }

    JobRequest request() {
        return request;
    }

    Purpose purpose() {
        return purpose;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    Optional<String> cancelReason() {
        return Optional.ofNullable(cancelReason.get());
    }
}
