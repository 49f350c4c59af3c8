package io.dataxosgi.spi.change;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Writer;
import java.time.Duration;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** A writer's side of a stream. Closing it undoes what is not committed. */
@ConsumerType
public interface ChangeSink extends AutoCloseable {
    /** How a sink takes changes. */
    enum Form {
        /** It changes rows, with all that {@link Operation} and {@link Cascade} can say. */
        TABLES,
        /** It replaces whole rows, and so needs all cells of each. It gets no {@link Operation#FILL}. */
        WHOLE_ROWS,
        /** It records each change as it is. It gets no {@link Operation#FILL} either. */
        EVENTS,
        /**
         * It records plain rows. Unless they are {@link Survey.Flow#ROWS}, the engine adds the columns {@code _op}, {@code _seq},
         * {@code _time} and {@code _unsent} to each table.
         */
        LOG
    }

    Form form();

    /** The least time between two commits, for a target in which each costs a file. */
    default Duration commitInterval() {
        return Duration.ZERO;
    }

    /** What was last committed, if anything. Unless it is a dry run, no earlier sink of the job can commit after this returns. */
    Optional<Progress> resume() throws Exception;

    /** Whether it takes a first copy as a load, on several channels. If not, those rows come as inserts. */
    default boolean loadsFirstCopy() {
        return false;
    }

    /**
     * Starts such a load, which replaces an earlier one. Its tasks are the writer's usual ones.
     *
     * @param begun is committed before the first change of the target
     */
    default Writer.Job firstCopy(Survey survey, Progress begun, JobContext load) throws Exception {
        throw new UnsupportedOperationException("this target takes a first copy as inserts");
    }

    /**
     * Fails if the target cannot take the tables. Unless it is a dry run, it then commits the progress, and readies them.
     *
     * @param survey with the schemas of the rows as the sink gets them
     */
    void prepare(Survey survey, Progress progress) throws Exception;

    /** Takes changes, which nobody sees before the commit. The batch is reused once this returns. */
    void write(ChangeBatch batch) throws Exception;

    /** Called before a commit that follows changes: rejects the last of their rows that it will. */
    default void flush() throws Exception {}

    /** Makes all changes so far durable together with the progress. */
    void commit(Progress progress) throws Exception;

    /** Readies a target that has caught up for the application that used the source. */
    default void cutOver() throws Exception {}

    /** Forgets the progress. The rows stay. */
    void drop() throws Exception;
}
