package io.dataxosgi.spi;

import org.osgi.annotation.versioning.ProviderType;

/** A point in a task's rows up to which a writer makes them durable. */
@ProviderType
public interface Checkpoint {
    /** Whether no row follows. */
    boolean isLast();

    /**
     * The text from which the engine can continue after this point. A writer that keeps a ledger commits it together
     * with the rows, and asks for it only once it has rejected the last of them that it will.
     */
    String token();
}
