package io.dataxosgi.engine.guarantee;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.spi.Guarantee;

/** A load that shows all of its rows or none. A failure discards it, and the next run completes a commit that was cut off. */
final class Atomic extends Protection {
    Atomic(Connectors connectors) {
        super(connectors);
    }

    @Override
    Protection start(boolean exclusive) {
        journal.guarantee(Guarantee.ATOMIC, exclusive);
        return this;
    }

    @Override
    public void commit() {
        writer.commit();
    }
}
