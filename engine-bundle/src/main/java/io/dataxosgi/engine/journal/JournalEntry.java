package io.dataxosgi.engine.journal;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a load has come.
 *
 * @param runId the run that stored it last
 * @param signingKey for the checkpoints that the target keeps
 * @param restarted whether it replaces an unfinished load
 * @param fingerprint a digest of each value that must stay the same, by its path in the job file
 * @param plugins the versions that began the load, by name
 * @param tasks empty before {@code PLANNED}
 * @param sealed the last checkpoint of each task; empty until all have succeeded
 * @param late the rows that the target refused during the commit
 * @param filteredLate how many it passed over then
 */
public record JournalEntry(
        int format,
        String loadId,
        @Nullable String runId,
        String signingKey,
        Guarantee guarantee,
        Phase phase,
        boolean restarted,
        Map<String, String> fingerprint,
        @Nullable JobOrigin origin,
        Map<String, String> plugins,
        List<Task> tasks,
        List<Sealed> sealed,
        List<Segment> late,
        long filteredLate) {
    static final int FORMAT = 1;

    /** The steps of a load, in order. */
    public enum Phase {
        /** No row has landed. */
        STARTED,
        PLANNED,
        /** All tasks have succeeded. From here on, recovery only rolls forward. */
        COMMITTING,
        COMMITTED,
        /** Only the handler and the hooks are left. */
        POSTED
    }

    /** A reader's split and the writer's. */
    public record Task(StoredSplit source, StoredSplit target) {
        public static Task of(Split source, Split target) {
            return new Task(StoredSplit.of(source), StoredSplit.of(target));
        }
    }

    /** A {@link Split}, as it is stored. */
    public record StoredSplit(State state, String table, String resource, long weight, int stage) {
        static StoredSplit of(Split split) {
            return new StoredSplit(split.state(), split.table(), split.resource(), split.weight(), split.stage());
        }

        public Split split() {
            return Split.of(state)
                    .inTable(table)
                    .onResource(resource)
                    .weighing(weight)
                    .inStage(stage);
        }
    }

    public JournalEntry {
        Stream.of(loadId, signingKey, guarantee, phase, fingerprint, plugins, tasks, sealed, late)
                .forEach(member -> requireNonNull(member, "a member is missing"));
    }

    public static JournalEntry started(
            String loadId, Guarantee guarantee, boolean restarted, Map<String, String> plugins) {
        // Secure random numbers take a while to start, and only a guarantee needs them.
        String signingKey = guarantee == Guarantee.NONE ? "" : UUID.randomUUID().toString();
        return new JournalEntry(
                FORMAT,
                loadId,
                null,
                signingKey,
                guarantee,
                Phase.STARTED,
                restarted,
                Map.of(),
                null,
                plugins,
                List.of(),
                List.of(),
                List.of(),
                0);
    }

    public JournalEntry storedBy(String run, Map<String, String> values, JobOrigin from) {
        return new JournalEntry(
                FORMAT,
                loadId,
                run,
                signingKey,
                guarantee,
                phase,
                restarted,
                values,
                from,
                plugins,
                tasks,
                sealed,
                late,
                filteredLate);
    }

    public JournalEntry planned(List<Task> plan) {
        return with(Phase.PLANNED, plan, sealed, late, filteredLate);
    }

    /** For a load whose tasks have all succeeded. */
    public JournalEntry sealedAt(List<Sealed> last) {
        return with(phase, tasks, last, late, filteredLate);
    }

    public JournalEntry withLateRows(List<Segment> rows, long filtered) {
        return with(phase, tasks, sealed, rows, filtered);
    }

    public JournalEntry in(Phase next) {
        return with(next, tasks, sealed, late, filteredLate);
    }

    private JournalEntry with(Phase next, List<Task> plan, List<Sealed> last, List<Segment> refused, long filtered) {
        return new JournalEntry(
                FORMAT,
                loadId,
                runId,
                signingKey,
                guarantee,
                next,
                restarted,
                fingerprint,
                origin,
                plugins,
                plan,
                last,
                refused,
                filtered);
    }

    public boolean isGuaranteed() {
        return guarantee != Guarantee.NONE;
    }

    /** Whether every task has succeeded. */
    public boolean isRead() {
        return !sealed.isEmpty();
    }

    public boolean hasReached(Phase other) {
        return phase.compareTo(other) >= 0;
    }

    /** Whether the target may hold rows of this load, so that starting afresh could double them. */
    public boolean isBinding() {
        return hasReached(guarantee == Guarantee.ATOMIC ? Phase.COMMITTING : Phase.PLANNED);
    }
}
