package io.dataxosgi.engine.rejected;

import io.dataxosgi.engine.log.Secrets;
import io.dataxosgi.spi.row.DataException;
import java.util.List;

/** Where the tasks of a load leave their rejected rows. */
public interface Rejections {
    /** The entry of the job's content that the load is for. */
    int content();

    /** The names of the columns that a task's writer gets; empty if they are not known. */
    List<String> columns(int taskId);

    /** Gives the bytes of a part a place. */
    Part.Sink sink(String file);

    /** Replaces what counts for a task. */
    void count(int taskId, List<Segment> segments);

    default RejectedRow row(
            RejectedRow.Origin origin, DataException cause, RejectedRow.Values values, Secrets secrets) {
        return RejectedRow.of(content(), columns(origin.task()), origin, cause, values, secrets);
    }

    /** Starts a part under a name that no other attempt of the load uses. */
    default Part newPart(String name) {
        String file = content() + "-" + name + ".jsonl";
        return new Part(file, sink(file));
    }
}
