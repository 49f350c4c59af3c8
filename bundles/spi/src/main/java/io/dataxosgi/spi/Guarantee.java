package io.dataxosgi.spi;

/** What a job promises about a crash. A writer declares those it gives in its {@code PluginSpec}. */
public enum Guarantee {
    /** Rows that were committed stay, and the next run starts from the beginning. */
    NONE,
    /** The next run continues the load, and every row lands once. */
    RESUMABLE,
    /** The target shows its old rows until {@link Writer.Job#commit}, and then all of the new. */
    ATOMIC
}
