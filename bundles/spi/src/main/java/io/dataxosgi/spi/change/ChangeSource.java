package io.dataxosgi.spi.change;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A reader's side of a stream, from one survey on. After a fault, a change of the tables or an upgrade, the engine closes it
 * and opens another. All that the next one knows is the {@link Position}, which any later version must read.
 */
@ConsumerType
public interface ChangeSource extends AutoCloseable {
    /**
     * How far a position is behind.
     *
     * @param retainedBytes the log that the source keeps
     * @param now by the source's clock, in epoch milliseconds
     */
    record Backlog(long bytes, long retainedBytes, long now) {}

    /** For a target that knows nothing of the stream: fails if the source does, as it would of another job of this name. */
    default void checkUnused() throws Exception {}

    /** Looks at the source, and fails with all that would stop the stream. It changes nothing of the user's. */
    Survey survey(Survey.Request request) throws Exception;

    /** For a survey from the start: a load of all rows, in place of {@link #read}. Its tasks are the reader's usual ones. */
    default Reader.Job firstCopy(JobContext load) throws Exception {
        throw new UnsupportedOperationException("this source has no changes to copy for");
    }

    /** Where the stream goes on after that load. */
    default Position afterFirstCopy() throws Exception {
        throw new UnsupportedOperationException("this source has no changes to copy for");
    }

    /** Sends the changes. It returns after a {@link ChangeSender#commit}, when it has caught up or is told to stop. */
    void read(ChangeSender out) throws Exception;

    /** Asked about once a second, on another thread than {@link #read}. */
    Backlog backlog(Position durable) throws Exception;

    /** Removes all that the source keeps for the stream, and says what that was. */
    default List<String> drop() throws Exception {
        return List.of();
    }
}
