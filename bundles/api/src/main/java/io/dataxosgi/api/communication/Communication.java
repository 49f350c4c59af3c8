package io.dataxosgi.api.communication;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The status of a task, a task group or a job. Its counters are running totals, so a repeated or lost report does no
 * harm. Immutable.
 *
 * @param attempt counts from 1; a later attempt replaces all that an earlier one reported
 * @param messages what tasks left for the job, by key
 * @param error why it failed or was killed
 * @param parts the latest status of a job's task groups, or of a group's tasks
 */
public record Communication(
        Address address,
        int attempt,
        RunState state,
        Map<Counter, Long> counters,
        Map<String, List<String>> messages,
        @Nullable String error,
        List<Communication> parts) {

    public Communication {
        counters = Map.copyOf(counters);
        Map<String, List<String>> copy = new LinkedHashMap<>();
        messages.forEach((key, values) -> copy.put(key, List.copyOf(values)));
        messages = Collections.unmodifiableMap(copy);
        parts = List.copyOf(parts);
    }

    /** A status that does not show its parts. */
    public Communication(
            Address address,
            int attempt,
            RunState state,
            Map<Counter, Long> counters,
            Map<String, List<String>> messages,
            @Nullable String error) {
        this(address, attempt, state, counters, messages, error, List.of());
    }

    /** The status of something that has not started. */
    public static Communication waiting(Address address) {
        return new Communication(address, 1, RunState.WAITING, Map.of(), Map.of(), null);
    }

    /** The same totals in another state. */
    public Communication withState(RunState next, @Nullable String reason) {
        return new Communication(address, attempt, next, counters, messages, reason, parts);
    }

    public long get(Counter counter) {
        return counters.getOrDefault(counter, 0L);
    }

    /** Every row that the readers met. After a success it equals written + dirty + filtered. */
    public long recordsRead() {
        return get(Counter.SENT_RECORDS) + get(Counter.READ_DIRTY_RECORDS) + get(Counter.FILTERED_RECORDS);
    }

    /** The size of the rows that were sent or rejected. */
    public long bytesRead() {
        return get(Counter.SENT_BYTES) + get(Counter.READ_DIRTY_BYTES);
    }

    public long recordsWritten() {
        return get(Counter.WRITTEN_RECORDS);
    }

    public long recordsDirty() {
        return get(Counter.READ_DIRTY_RECORDS) + get(Counter.WRITE_DIRTY_RECORDS);
    }

    /** The rows that a transformer or the target dropped. */
    public long recordsFiltered() {
        return get(Counter.FILTERED_RECORDS) + get(Counter.WRITE_FILTERED_RECORDS);
    }

    /** How many values were changed under {@code job.setting.allowRounding}. */
    public long valuesRounded() {
        return get(Counter.READ_ROUNDED_VALUES) + get(Counter.WRITE_ROUNDED_VALUES);
    }

    /** The estimated share of the work that is done, from 0 to 1. */
    public double progress() {
        long work = get(Counter.WORK);
        return work == 0 ? 0 : (double) get(Counter.WORK_DONE) / work;
    }
}
