package io.dataxosgi.engine.task;

import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.State;
import java.util.Optional;

/**
 * What the tasks of one process get of their reader's snapshot.
 *
 * @param held empty on the other nodes of a cluster
 * @param mostChannels how many tasks can read in it at once
 */
public record SharedSnapshot(State state, Optional<Snapshot> held, int mostChannels) {
    public static final SharedSnapshot NONE = of(State.EMPTY);

    /** One that another process holds. */
    public static SharedSnapshot of(State state) {
        return new SharedSnapshot(state, Optional.empty(), Integer.MAX_VALUE);
    }
}
