package io.dataxosgi.engine.verify;

import io.dataxosgi.spi.row.Row;
import java.util.function.Consumer;

/** One reading of both sides. */
interface ComparisonPass {
    /** Makes what takes the rows of one task. Several are at work at once. */
    Consumer<Row> consumer(RowOrigin origin, int table);
}
