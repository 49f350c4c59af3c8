package io.dataxosgi.api.job;

import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ProviderType;

/** A job that was started. */
@ProviderType
public interface JobRun {
    String id();

    /** Completes, never exceptionally, once every plugin is closed. */
    CompletionStage<JobReport> completion();

    /** Asks the run to stop, and returns at once. It then ends as {@code KILLED}, with the reason as its error. */
    void cancel(String reason);
}
