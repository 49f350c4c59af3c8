package io.dataxosgi.engine.rejected;

import java.util.List;

/** Where the tasks of a load leave their rejected rows. */
public interface RejectedRowStore {
    /** The entry of the job's content that the load is for. */
    int content();

    /** The names of the columns that a task's writer gets; empty if they are not known. */
    List<String> columns(int taskId);

    /** Gives the bytes of a part a place. */
    RejectedPart.Sink sink(String file);

    /** Replaces what counts for a task. */
    void count(int taskId, List<Segment> segments);

    /** Starts a part under a name that no other attempt of the load uses. */
    default RejectedPart newPart(String name) {
        String file = content() + "-" + name + ".jsonl";
        return new RejectedPart(file, sink(file));
    }
}
