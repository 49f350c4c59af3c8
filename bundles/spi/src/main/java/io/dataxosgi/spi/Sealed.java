package io.dataxosgi.spi;

/**
 * A checkpoint that a writer made durable.
 *
 * @param token as {@link Checkpoint#token} gave it
 * @param receipt as {@link Writer.Task#seal} returned it
 */
public record Sealed(String token, State receipt) {}
