package io.dataxosgi.engine.verify;

import io.dataxosgi.spi.row.Row;
import java.util.function.Consumer;

/** One reading of both sides. */
public interface Pass {
    /** Makes what takes the rows of one task. Several are at work at once. */
    Consumer<Row> taker(Side side, int table);
}
