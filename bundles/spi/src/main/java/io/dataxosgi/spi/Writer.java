package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.Schema;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.osgi.annotation.versioning.ConsumerType;

/** A target for rows. */
@ConsumerType
public interface Writer extends Plugin {
    /**
     * Starts the writer's part of a job. It changes nothing, and fails if the target cannot take the rows or give the
     * {@linkplain Context#guarantee guarantee}. Where a job states no guarantee, the engine starts one with none to
     * learn what the load needs, and may close it and start another.
     */
    default Job job(Config config, JobContext context) throws Exception {
        return new Job() {};
    }

    /**
     * Starts one attempt at a split. It may run on another machine than the {@link Job}, so it works from its
     * arguments alone.
     */
    Task task(Config config, State split, WriteContext context) throws Exception;

    /**
     * Starts a job that only adds rows to what the target holds, to replay mended rows: it removes nothing and runs no
     * script. Each source that its {@code split} gets names the {@linkplain Split#table table} that this writer's
     * own split named when the rows were rejected. The user may have edited that name.
     *
     * @return empty if the writer cannot do that
     */
    default Optional<Job> replayJob(Config config, JobContext context) throws Exception {
        return Optional.empty();
    }

    /** The columns that the target of a {@code copy} has already; empty if it has none yet, or does not say. */
    default List<Schema.Column> columnsAt(Endpoint endpoint, Context context) throws Exception {
        return List.of();
    }

    /** Opens the target for {@code verify}; empty if it cannot be read back. */
    default Optional<ReadBack> readBack(Config config, JobContext context) throws Exception {
        return Optional.empty();
    }

    /** When written rows show in the target, which decides whether a task may start again without a guarantee. */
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

        /** Whether the target keeps one copy of a row that a later load gives it again. */
        default boolean absorbsRepeats() {
            return delivery() == Delivery.IDEMPOTENT;
        }

        /**
         * Whether a run removes all that an earlier one has written, or the target keeps nothing. Such a job is safe
         * to repeat, so it needs no guarantee by default.
         */
        default boolean clearsTarget() {
            return false;
        }

        /**
         * Called if the engine chooses {@link Guarantee#RESUMABLE} for a job that states none, once the context says so. It
         * may fail as {@link Writer#job} does. This job is closed afterwards.
         *
         * @return a job under that guarantee, which keeps what this one has looked up; empty to have another started
         */
        default Optional<Job> asResumable() throws Exception {
            return Optional.empty();
        }

        /**
         * Whether a table is there and holds so many rows, or may. It is how the engine learns that the rows of earlier runs were
         * removed, so a writer that cannot tell, or whose rows are meant to be taken away, says true.
         *
         * @param table as this writer's {@linkplain Split#table split} named it, perhaps in an earlier run
         */
        default boolean holdsAtLeast(String table, long rows) throws Exception {
            return true;
        }

        /**
         * Whether a table still holds rows that an unfinished load has added, or may. A count does not show that they were
         * deleted from among others.
         *
         * @param table as for {@link #holdsAtLeast}
         * @param receipts the newest that are known of the tasks that write to it
         */
        default boolean holdsRowsOf(String table, List<State> receipts) throws Exception {
            return true;
        }

        /**
         * How many rows a new load would first remove from a table, if it removes only some, as those of its day. The
         * engine repeats a failed load whose rows they are.
         *
         * @param table as for {@link #holdsAtLeast}
         * @return empty if it removes none, or cannot tell
         */
        default OptionalLong rowsToClear(String table) throws Exception {
            return OptionalLong.empty();
        }

        /**
         * Whether the result depends on one task's getting all rows of a file in their order, as when the last row with
         * a key is the one that stays.
         */
        default boolean needsWholeSources() throws Exception {
            return absorbsRepeats();
        }

        /** Whether a task costs much however few rows it has, as when it makes a file in each partition. */
        default boolean prefersFewTasks() {
            return false;
        }

        /** The most tasks that can write at once. */
        default int mostChannels() {
            return Integer.MAX_VALUE;
        }

        /** Probes whatever else a run would need, changing nothing. Called by a dry run, in place of the rest. */
        default void preCheck() throws Exception {}

        /**
         * The first call that may change the target. Under a guarantee it clears away what other loads of the job left
         * unfinished, and it and {@link #split} are repeated, for the same load, after a crash before the first task.
         */
        default void prepare() throws Exception {}

        /** Returns one split for each of the reader's, in the same order. */
        default List<Split> split(List<Split> sources) throws Exception {
            return Collections.nCopies(sources.size(), Split.of(State.EMPTY));
        }

        /**
         * Called in place of {@code prepare} and {@code split} when a load continues, at any later point. With no
         * guarantee, that is only after every task has succeeded.
         */
        default void resume() throws Exception {}

        /**
         * For a job that is not {@link Delivery#STAGED}: writes the rows that its tasks had to hold back. Called once all
         * have succeeded, before their dirty rows can fail the job. Under a guarantee it may be called again.
         *
         * @param receipts as for {@link #commit}
         */
        default void settle(List<State> receipts) throws Exception {}

        /**
         * How many rows each table has gained by this load, as the target counts them. Asked after {@link #settle}. The load
         * fails unless that agrees with the {@linkplain Reader.Job#rowCounts reader's counts}. Empty if it does not count.
         */
        default Map<String, Long> rowCounts() throws Exception {
            return Map.of();
        }

        /**
         * Publishes what the tasks staged. Called once all have succeeded within the error limits. Under a guarantee it
         * is repeated with the same receipts until it has returned, and must complete what an earlier call began.
         *
         * @param receipts what the last {@link Task#seal} of each task returned, in the order of the splits
         */
        default void commit(List<State> receipts) throws Exception {}

        /**
         * Discards what was staged. Called when the job fails after {@code prepare} began and before commit ended,
         * unless it is to be resumed. It must throw if it cannot bring the old state back: an atomic load is then kept,
         * for the next run to commit. It is cancelled about a second after the job is.
         */
        default void abort() throws Exception {}

        /** Called after {@link #commit}. Under a guarantee it is repeated if a crash interrupts it. */
        default void post() throws Exception {}

        /** Called last, whatever the outcome. */
        @Override
        default void close() throws Exception {}
    }

    /** One attempt at one split. It is created, run and closed on one thread. */
    @ConsumerType
    interface Task extends AutoCloseable {
        /**
         * Under a guarantee, called first: finds the checkpoint after which this attempt goes on, and sees to it that
         * no later row of an earlier attempt can count. A writer with a ledger answers from that. If the checkpoint
         * was the last, only {@link #close} follows.
         *
         * @param journalled the newest that the engine knows of, which may be older than the last that was sealed
         * @return empty to start from the first row
         */
        default Optional<Sealed> resume(Optional<Sealed> journalled) throws Exception {
            return journalled;
        }

        /**
         * Writes or {@linkplain WriteContext#reject rejects} each row. The batch is reused once this returns; to keep
         * rows, copy them to a {@linkplain WriteContext#newBuffer buffer}.
         */
        void write(RowBatch batch) throws Exception;

        /**
         * Makes every row given so far durable. Called after the last row, and in a resumable job at the reader's marks.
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
