package io.dataxosgi.engine.task;

import io.dataxosgi.spi.row.RowSender;

/** The engine's own sender, as a replay needs it. */
public interface ReplaySender extends RowSender {
    /** Ends a row that has been through the transformers already. */
    void sendTransformed();
}
