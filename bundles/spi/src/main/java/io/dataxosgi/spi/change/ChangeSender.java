package io.dataxosgi.spi.change;

import io.dataxosgi.spi.row.RowSender;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ProviderType;

/** Where a source puts its changes. A row that it rejects stops a stream of {@link Survey.Flow#CHANGES}. */
@ProviderType
public interface ChangeSender extends RowSender {
    /** Says what the rows mean that are sent from now on. */
    void change(Change change);

    /** Says when their transaction was committed, in epoch milliseconds by the source's clock. */
    void committedAt(long millis);

    /**
     * Offers a position between two transactions, at which the target may commit. It is cheap enough for each transaction.
     *
     * @param idle whether the source has nothing more just now. An idle source says so several times a second
     * @return false if the source is to {@link #commit} here, and return
     */
    boolean boundary(Supplier<Position> position, boolean idle);

    /** Returns once the target has committed all rows with this position. */
    void commit(Position position);

    /** The last that the target has committed. The source may forget what is before it, and nothing after it. */
    Position durable();
}
