package io.dataxosgi.engine.load;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.task.CheckpointToken;
import io.dataxosgi.spi.Sealed;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The counters of a load, beyond what its tasks report in this run. */
public final class LoadTotals {
    private LoadTotals() {}

    /** The totals of tasks that all succeeded in an earlier run. */
    public static Communication of(Address group, List<Sealed> tasks) {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        Map<String, List<String>> messages = new LinkedHashMap<>();
        for (Sealed task : tasks) {
            CheckpointToken token = CheckpointToken.of(task);
            token.counters().forEach((counter, count) -> counters.merge(counter, count, Long::sum));
            token.messages()
                    .forEach((key, values) -> messages.computeIfAbsent(key, absent -> new ArrayList<>())
                            .addAll(values));
        }
        counters.put(Counter.SUCCEEDED_TASKS, (long) tasks.size());
        counters.put(Counter.WORK_DONE, counters.getOrDefault(Counter.WORK, 0L));
        return new Communication(group, 1, RunState.SUCCEEDED, counters, messages, null);
    }

    /** The totals once the target has refused or passed over some rows that were staged. */
    public static Communication withLateRows(Communication totals, List<JournalEntry> loads) {
        long filtered = loads.stream().mapToLong(JournalEntry::filteredLate).sum();
        long rows = loads.stream()
                .flatMap(load -> load.late().stream())
                .flatMap(segment -> segment.reasons().values().stream())
                .mapToLong(Long::longValue)
                .sum();
        if (rows + filtered == 0) {
            return totals;
        }
        Map<Counter, Long> counters = new HashMap<>(totals.counters());
        counters.merge(Counter.WRITTEN_RECORDS, -rows - filtered, Long::sum);
        counters.merge(Counter.WRITE_FILTERED_RECORDS, filtered, Long::sum);
        counters.merge(Counter.WRITE_DIRTY_RECORDS, rows, Long::sum);
        return counting(totals, counters);
    }

    /** The totals once a replay has dealt with every dirty row. */
    public static Communication withReplay(Communication totals, Communication replay) {
        Map<Counter, Long> counters = new HashMap<>(totals.counters());
        counters.merge(
                Counter.SENT_RECORDS,
                totals.get(Counter.READ_DIRTY_RECORDS) - replay.get(Counter.FILTERED_RECORDS),
                Long::sum);
        Stream.of(
                        Counter.READ_DIRTY_RECORDS,
                        Counter.READ_DIRTY_BYTES,
                        Counter.TRANSFORM_DIRTY_RECORDS,
                        Counter.WRITE_DIRTY_RECORDS,
                        Counter.WRITE_DIRTY_BYTES)
                .forEach(counters::remove);
        Stream.of(
                        Counter.WRITTEN_RECORDS,
                        Counter.FILTERED_RECORDS,
                        Counter.WRITE_FILTERED_RECORDS,
                        Counter.READ_ROUNDED_VALUES,
                        Counter.WRITE_ROUNDED_VALUES)
                .forEach(counter -> counters.merge(counter, replay.get(counter), Long::sum));
        return counting(totals, counters);
    }

    private static Communication counting(Communication totals, Map<Counter, Long> counters) {
        return new Communication(
                totals.address(), totals.attempt(), totals.state(), counters, totals.messages(), totals.error());
    }
}
