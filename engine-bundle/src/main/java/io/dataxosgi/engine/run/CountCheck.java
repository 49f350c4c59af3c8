package io.dataxosgi.engine.run;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.task.CheckpointToken;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Holds the rows that each table of the target has gained against those of its sources, for plugins that count them. */
record CountCheck(List<JournalEntry.Task> tasks, List<Sealed> checkpoints, long leftOutLate) {
    private static final int MOST_NAMED = 20;
    private static final List<Counter> LEFT_OUT = List.of(
            Counter.READ_DIRTY_RECORDS,
            Counter.WRITE_DIRTY_RECORDS,
            Counter.FILTERED_RECORDS,
            Counter.WRITE_FILTERED_RECORDS);

    /** Returns the line for the summary. Rows that were dirty may have been mended and added since. */
    String compare(Map<String, Long> source, Map<String, Long> target) {
        Map<String, Long> expected = new TreeMap<>();
        Map<String, Long> leftOut = new HashMap<>();
        Set<String> counted = new HashSet<>();
        for (int index = 0; index < tasks.size(); index++) {
            String from = tasks.get(index).source().table();
            String to = tasks.get(index).target().table();
            expected.merge(to, counted.add(from) ? source.getOrDefault(from, 0L) : 0, Long::sum);
            Map<Counter, Long> counters =
                    CheckpointToken.of(checkpoints.get(index)).counters();
            leftOut.merge(
                    to,
                    LEFT_OUT.stream()
                            .mapToLong(counter -> counters.getOrDefault(counter, 0L))
                            .sum(),
                    Long::sum);
        }
        List<String> wrong = new ArrayList<>();
        expected.forEach((table, rows) -> {
            long gained = target.getOrDefault(table, 0L);
            if (gained > rows || gained < rows - leftOut.getOrDefault(table, 0L) - leftOutLate) {
                wrong.add(String.format(
                        Locale.ROOT,
                        "%n  %s: the source has %,d rows, and the target has gained %,d",
                        table,
                        rows,
                        gained));
            }
        });
        if (!wrong.isEmpty()) {
            throw new JobException("the counts differ, so one side has changed since the load began:"
                    + wrong.stream().limit(MOST_NAMED).collect(joining())
                    + "\nStop what writes there, and run with --restart");
        }
        long rows = target.values().stream().mapToLong(Long::longValue).sum();

        return String.format(
                Locale.ROOT,
                "The counts of source and target agree in %s: %,d %s",
                expected.size() == 1 ? "the table" : "all " + expected.size() + " tables",
                rows,
                rows == 1 ? "row" : "rows");
    }
}
