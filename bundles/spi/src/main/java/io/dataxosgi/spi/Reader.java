package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A source of rows. */
@ConsumerType
public interface Reader extends Plugin {
    /**
     * Starts the reader's part of a job. It changes nothing, and fails if the source cannot be reached or does not
     * exist: this is the last call before the writer may empty its target.
     */
    default Job job(Config config, JobContext context) throws Exception {
        return advice -> List.of(Split.of(State.EMPTY));
    }

    /**
     * Starts one attempt at a split. It may run on another machine than the {@link Job}, so it works from its
     * arguments alone.
     *
     * @param split the state of one of the job's splits, or one given to {@link RowSender#mark}
     */
    Task task(Config config, State split, TaskContext context) throws Exception;

    /**
     * Prepares to replay rows that this reader rejected, after the user has mended them. By default each value is text.
     */
    default Replay replay(Config config, TaskContext context) throws Exception {
        return (names, values, out) -> values.forEach(out::add);
    }

    /** Makes rows of what was given to {@link RowSender#reject}. */
    @ConsumerType
    interface Replay {
        /**
         * Adds the cells of one row, or throws {@code DataException}.
         *
         * @param names as given to {@link RowSender#source(String, List)}; may be empty
         */
        void addCells(List<String> names, List<@Nullable String> values, RowSender out) throws Exception;

        /**
         * Called before {@link #addCells}. It may set an {@link RowSender#edit edit}.
         *
         * @param name the file or table that the row came from
         * @param columns the names of the columns that the writer got; may be empty
         */
        default void source(String name, List<String> columns, RowSender out) {}
    }

    /** The reader's part of one job. Its methods are called from one thread. */
    @ConsumerType
    interface Job extends AutoCloseable {
        /** Describes the rows, one schema for each {@linkplain Split#table table}; empty if nothing is known. */
        default List<Schema> schemas() throws Exception {
            return List.of();
        }

        /** For a job that moves a whole database: its objects, in a form that the writer knows. The engine only passes it on. */
        default State definitions() {
            return State.EMPTY;
        }

        /**
         * The rows of each table, counted apart from the tasks, and in their snapshot if it lasts. Asked only if the writer
         * {@linkplain Writer.Job#rowCounts counts} too. Empty if it does not count.
         */
        default Map<String, Long> rowCounts() throws Exception {
            return Map.of();
        }

        /** Present if the job reads only what is new. */
        default Optional<Increment> increment() {
            return Optional.empty();
        }

        /** Probes whatever else a run would need, changing nothing. Called by a dry run, in place of the rest. */
        default void preCheck() throws Exception {}

        /** Called before the writer's {@code prepare}. */
        default void prepare() throws Exception {}

        /**
         * Divides the source into at least one split, so that each row is in exactly one.
         *
         * @param advice the number of tasks that can run at once
         */
        List<Split> split(int advice) throws Exception;

        /**
         * Called in place of {@link #prepare} and {@link #split} when a load continues. It fails, naming what has changed,
         * if the splits or their marks no longer describe the source. A load that has read every row is then still
         * completed, and the run fails afterwards.
         */
        default void resume(List<State> splits) throws Exception {}

        /**
         * Called after {@link #split} or {@link #resume}, if tasks are to run. Empty if each sees the source as it is
         * when it starts.
         *
         * @param channels the most tasks that will run at once
         */
        default Optional<Snapshot> snapshot(int channels) throws Exception {
            return Optional.empty();
        }

        /** Called once the writer has committed. */
        default void post() throws Exception {}

        /** Called last, whatever the outcome. */
        @Override
        default void close() throws Exception {}
    }

    /** One attempt at one split. It is created, run and closed on one thread. */
    @ConsumerType
    interface Task extends AutoCloseable {
        /** Sends or rejects every row of the split. */
        void read(RowSender out) throws Exception;

        /** Called last, whatever the outcome. */
        @Override
        default void close() throws Exception {}
    }
}
