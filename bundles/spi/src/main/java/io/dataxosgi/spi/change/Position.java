package io.dataxosgi.spi.change;

import io.dataxosgi.spi.State;

/**
 * Where a stream is, between two of its source's transactions.
 *
 * @param point the place in the source's log; {@link State#EMPTY} until a first copy is whole
 * @param tables what the source knows of its tables there. It may be large, and seldom changes
 */
public record Position(State point, State tables) {
    public static final Position START = new Position(State.EMPTY, State.EMPTY);

    public boolean isAtStart() {
        return point.values().isEmpty();
    }
}
