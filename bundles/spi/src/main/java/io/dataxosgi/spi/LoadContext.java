package io.dataxosgi.spi;

import java.time.Instant;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** What the engine offers a plugin that moves rows. A load is one run, with the runs that resume it. */
@ProviderType
public interface LoadContext extends Context {
    /** Identifies the job: all of its runs share this. It is 16 hexadecimal digits. */
    String jobId();

    /** The {@link #runId} of the run that began this load. */
    String loadId();

    /** When that run began, to the second. */
    Instant loadTime();

    /** What the writer declares, for a reader or a transformer; for a writer, what the reader does. */
    Traits peerTraits();

    /** Whether the job asks for its {@link #guarantee}. If the engine chose it, checkpoints are not worth a slower read. */
    default boolean isGuaranteeStated() {
        return true;
    }

    /**
     * For a plugin that can safely repeat a step by itself: warns, and waits for longer after each failure.
     *
     * @param failures how often in a row the step has failed, from 1
     * @throws TransientException the cause, once the job allows no more retries
     */
    void backOff(int failures, TransientException cause);

    /**
     * Leaves something costly, such as an idle connection: a task for a later task, a plugin's job for its next step
     * before the tasks start. The engine closes what nobody takes, on any thread, so closing must be quick.
     */
    void handOn(String key, AutoCloseable spare);

    /** Takes what was {@linkplain #handOn handed on} in this process, if there is any. */
    <T extends AutoCloseable> Optional<T> takeOver(String key, Class<T> type);
}
