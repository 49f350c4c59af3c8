package io.dataxosgi.spi.change;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.WriteContext;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What the engine offers a {@link ChangeSource} or a {@link ChangeSink}, each of which is both a job and its only task.
 * {@link #attempt} counts how often the run has opened them.
 */
@ProviderType
public interface ChangeContext extends JobContext, WriteContext {
    /** Whether the source is to wait for more changes, once it has sent those from before it was opened. */
    boolean follows();

    /** Whether this is a check, which changes and locks nothing. */
    boolean isDryRun();
}
