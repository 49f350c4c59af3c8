package io.dataxosgi.spi;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A point in a task's rows up to which a writer makes them durable. */
@ProviderType
public interface Checkpoint {
    /** Counts the checkpoints of a task from 1. */
    long sequence();

    /** The reader's split for the rows that are still to come; empty after the last row. */
    Optional<State> remainder();
}
