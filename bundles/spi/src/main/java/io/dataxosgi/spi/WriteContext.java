package io.dataxosgi.spi;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBuffer;
import io.dataxosgi.spi.row.RowSpool;
import org.osgi.annotation.versioning.ProviderType;

/** What the engine offers a writer's task. Its own methods belong to the task's thread. */
@ProviderType
public interface WriteContext extends TaskContext {
    /** Counts a row as dirty. Only for a fault of the row itself, never for a deadlock or a lost connection. */
    void reject(Row row, DataException cause);

    /** Counts one row as dirty that the target has refused without saying which. It is kept without its values. */
    void rejectUnidentified(DataException cause);

    /**
     * Counts rows that the target has accepted for good. For a writer that never calls this, the rows it did not
     * reject or filter count when they are sealed. For one that does, the engine fails the task if the numbers do not
     * add up.
     */
    void written(long rows);

    /**
     * Counts rows that the target passed over without an error, as when a trigger drops them. They are neither written
     * nor dirty. Like a rejection, this must come before the {@linkplain Checkpoint#token token} that covers the rows.
     */
    default void filtered(long rows) {
        throw new UnsupportedOperationException("this context does not count filtered rows");
    }

    /** Creates an empty buffer, for rows that must outlive their batch. */
    RowBuffer newBuffer();

    /** Creates an empty spool, for a writer that needs its rows in another order. */
    default RowSpool newSpool() {
        throw new UnsupportedOperationException("this context spools no rows");
    }
}
