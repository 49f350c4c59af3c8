package io.dataxosgi.spi;

import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.util.Collections;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A target as {@code verify} sees it. It changes nothing but by {@link #repair}. The engine compares what {@link #convert} and {@link #read}
 * send, cell by cell, so for equal rows both must send the same kinds and values.
 */
@ConsumerType
public interface ReadBack extends AutoCloseable {
    /** Describes the rows of each table of the target. A target without tables has one schema, for the table "". */
    List<Schema> schemas() throws Exception;

    /** As {@link Writer.Job#split}. Each split names the table that its rows belong in. */
    default List<Split> split(List<Split> sources) throws Exception {
        return Collections.nCopies(sources.size(), Split.of(State.EMPTY));
    }

    /**
     * Starts a task that writes nothing, but sends each row as the target would give it back, by its last seal at the
     * latest. A value that the target would round or cut is sent as it is, or its row is rejected, unless the job allows
     * the rounding. It rejects the rows that the target could not hold. Several run at once.
     */
    Writer.Task convert(State split, WriteContext context, RowSender out) throws Exception;

    /** Sends every row of a table, in any order. */
    void read(String table, TaskContext context, RowSender out) throws Exception;

    /** Whether it has {@link #repair}. */
    default boolean repairs() {
        return false;
    }

    /** Makes all of the changes, or none. A row to update or delete is found by its table's key. */
    default void repair(Repairs changes, TaskContext context) throws Exception {
        throw new UnsupportedOperationException("this target cannot be repaired");
    }

    /** Called last, whatever the outcome. */
    @Override
    default void close() throws Exception {}
}
