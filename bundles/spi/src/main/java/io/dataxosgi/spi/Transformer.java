package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Changes or drops rows between the reader and the writer. */
@ConsumerType
public interface Transformer extends Plugin {
    /**
     * The shape of a table's rows after this transformer; empty if only the rows can tell. With it, a writer can check
     * the columns before anything is written, and so can the transformer.
     */
    default Optional<Schema> schemaAfter(Config config, Schema before, Context context) {
        return Optional.empty();
    }

    /** Fails if it cannot work on the tables that it gets. There are none if their shapes are not known. Not called for a replay. */
    default void checkSources(Config config, List<Schema> tables) {}

    /** Creates the step for one task. */
    Step step(Config config, TaskContext context) throws Exception;

    /** Called in place of that if the shape of the task's rows is known. */
    default Step step(Config config, Schema before, TaskContext context) throws Exception {
        return step(config, context);
    }

    /** A transformer at work in one task, on the reader's thread. */
    @ConsumerType
    interface Step extends AutoCloseable {
        /**
         * Changes a row in place. A {@code DataException} makes the row dirty; any other exception fails the task.
         *
         * @return false to filter the row out
         */
        boolean apply(EditableRow row) throws Exception;

        /** Called last, whatever the outcome. */
        @Override
        default void close() throws Exception {}
    }
}
