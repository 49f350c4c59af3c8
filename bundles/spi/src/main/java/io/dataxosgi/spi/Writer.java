package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowBatch;
import java.util.Collections;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A target for rows. */
@ConsumerType
public interface Writer extends Plugin {
    /** Starts the writer's part of a job. It changes nothing, and fails if the target cannot take the rows. */
    default Job job(Config config, JobContext context) throws Exception {
        return new Job() {};
    }

    /**
     * Starts one attempt at a split. It may run on another machine than the {@link Job}, so it works from its
     * arguments alone.
     */
    Task task(Config config, State split, WriteContext context) throws Exception;

    /** When written rows show in the target, which decides whether a failed task may start again. */
    enum Delivery {
        /** As tasks write them. A second attempt would double them, so there is none. */
        DIRECT,
        /** As tasks write them, but writing a row twice equals writing it once. */
        IDEMPOTENT,
        /** At {@link Job#commit}, and only those of the attempts whose receipts it is given. */
        STAGED
    }

    /** The writer's part of one job. Its methods are called from one thread. */
    @ConsumerType
    interface Job extends AutoCloseable {
        /** Tells when this job's rows show in the target. */
        default Delivery delivery() {
            return Delivery.DIRECT;
        }

        /** Probes whatever else a run would need, changing nothing. Called by a dry run, in place of the rest. */
        default void preCheck() throws Exception {}

        /** The first call that may change the target. */
        default void prepare() throws Exception {}

        /** Returns one split for each of the reader's, in the same order. */
        default List<Split> split(List<Split> sources) throws Exception {
            return Collections.nCopies(sources.size(), Split.of(State.EMPTY));
        }

        /**
         * Publishes what the tasks staged. Called once all have succeeded within the error limits.
         *
         * @param receipts what the last {@link Task#seal} of each task returned, in the order of the splits
         */
        default void commit(List<State> receipts) throws Exception {}

        /** Discards what was staged. Called when the job fails after {@code prepare} began and before commit ended. */
        default void abort() throws Exception {}

        /** Called after {@link #commit}. */
        default void post() throws Exception {}

        /** Called last, whatever the outcome. */
        @Override
        default void close() throws Exception {}
    }

    /** One attempt at one split. It is created, run and closed on one thread. */
    @ConsumerType
    interface Task extends AutoCloseable {
        /**
         * Writes or {@linkplain WriteContext#reject rejects} each row. The batch is reused once this returns; to keep
         * rows, copy them to a {@linkplain WriteContext#newBuffer buffer}.
         */
        void write(RowBatch batch) throws Exception;

        /**
         * Makes every row given so far durable. Called after the last row, and possibly at the reader's marks.
         *
         * @return a receipt for {@link Job#commit}
         */
        default State seal(Checkpoint checkpoint) throws Exception {
            return State.EMPTY;
        }

        /** Called last, whatever the outcome. Rows that were not sealed must not be flushed here. */
        @Override
        default void close() throws Exception {}
    }
}
