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

/** One message of a worker, which its tasks fill. All that comes before the progress happened before it. */
final class WorkerUpdate {
    /** A line of the log, which the user may be shown too. */
    record Line(Level level, String text, boolean shown) {}

    final int format = TaskGroupRequest.FORMAT;
    final List<Line> log = new ArrayList<>();
    final Map<String, Long> warnings = new LinkedHashMap<>();
    final List<String> output = new ArrayList<>();

    /** New lines, by the file of their part. */
    final Map<String, StringBuilder> rejected = new HashMap<>();

    /** The parts to make durable before answering. */
    final Set<String> synced = new HashSet<>();

    /** The parts that are complete. */
    final Set<String> closed = new HashSet<>();

    /** Which rejected rows count, by task. */
    final Map<Integer, List<Segment>> counted = new HashMap<>();

    final List<String> dirtyRows = new ArrayList<>();
    final List<GroupProgress> progress = new ArrayList<>();
}
