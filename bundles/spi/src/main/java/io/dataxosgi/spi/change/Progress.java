package io.dataxosgi.spi.change;

/** A {@link Position} as texts of the engine's, which a target keeps with its rows. Only the first changes often. */
public record Progress(String point, String tables) {}
