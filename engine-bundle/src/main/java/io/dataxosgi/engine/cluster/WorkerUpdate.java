package io.dataxosgi.engine.cluster;

import io.dataxosgi.engine.rejected.Segment;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One message of a worker. All that comes before the progress happened before it.
 *
 * @param rejected new lines, by the file of their part
 * @param synced the parts to make durable before answering
 * @param closed the parts that are complete
 * @param counted which rejected rows count, by task
 */
record WorkerUpdate(
        int format,
        List<Line> log,
        Map<String, Long> warnings,
        List<String> output,
        Map<String, StringBuilder> rejected,
        Set<String> synced,
        Set<String> closed,
        Map<Integer, List<Segment>> counted,
        List<String> dirtyRows,
        List<GroupProgress> progress) {
    /** A line of the log, which the user may be shown too. */
    record Line(Level level, String text, boolean shown) {}

    /** One to be filled. */
    static WorkerUpdate empty() {
        return new WorkerUpdate(
                TaskGroupRequest.FORMAT,
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new HashMap<>(),
                new HashSet<>(),
                new HashSet<>(),
                new HashMap<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }
}
