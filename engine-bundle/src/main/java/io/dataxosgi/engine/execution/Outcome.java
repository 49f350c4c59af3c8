package io.dataxosgi.engine.execution;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.settings.JobSettings;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Gathers how a run ends, and makes its report. */
public final class Outcome {
    private final RunHandle run;
    private final RunLog log;
    private final Instant started = Instant.now();
    private final long startNanos = System.nanoTime();
    private final JvmUsage usageAtStart = JvmUsage.now();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new ArrayList<>();
    private Optional<RunHandle.Stop> stopped = Optional.empty();
    private Supplier<Communication> counts;
    private Optional<JobSettings> settings = Optional.empty();
    private ZoneId zone = ZoneOffset.UTC;
    private OptionalLong rowsKept = OptionalLong.empty();
    private Optional<String> resumes = Optional.empty();
    private Optional<Boolean> oneSnapshot = Optional.empty();
    private Optional<Path> rejectedFile = Optional.empty();
    private Map<String, Long> rejectedReasons = Map.of();

    Outcome(RunHandle run, RunLog log, Supplier<Communication> counts) {
        this.counts = counts;
        this.run = run;
        this.log = log;
    }

    /** For once the job is known to be valid. */
    public void describe(JobSettings valid, Optional<ZoneId> namedZone) {
        settings = Optional.of(valid);
        zone = namedZone.orElse(zone);
    }

    /** Takes the report's totals from elsewhere than the run's status. */
    public void countBy(Supplier<Communication> totals) {
        counts = totals;
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public void note(String line) {
        notes.add(line);
    }

    /** Only keeps the cause: wording it needs memory, which may be short until the plugins are closed. */
    public void fail(Throwable cause) {
        if (failures.isEmpty()) {
            stopped = run.stopped();
        }
        failures.add(cause);
    }

    public boolean hasFailed() {
        return !failures.isEmpty();
    }

    public Throwable firstFailure() {
        return failures.get(0);
    }

    public void resumes(String loadId) {
        resumes = Optional.of(loadId);
    }

    /** Each of the job's readers has a say. */
    public void readOneSnapshot(boolean did) {
        oneSnapshot = Optional.of(did && oneSnapshot.orElse(true));
    }

    public void rejected(Optional<Path> file, Map<String, Long> reasons) {
        rejectedFile = file;
        rejectedReasons = reasons;
    }

    /** Of the rows that were counted as written, the others were discarded. */
    public void onlyWritten(long rows) {
        rowsKept = OptionalLong.of(rows);
    }

    JobReport report(Map<String, String> plugins, Map<String, Duration> phases) {
        Communication totals = counts.get();
        List<String> errors = errors().stream().map(log.secrets()::mask).toList();
        RunState state = errors.isEmpty()
                ? RunState.SUCCEEDED
                : stopped.map(RunHandle.Stop::state).orElse(RunState.FAILED);
        Map<Counter, Long> counters = new HashMap<>(totals.counters());
        rowsKept.ifPresent(rows -> counters.put(Counter.WRITTEN_RECORDS, rows));
        String error = errors.isEmpty() ? null : String.join("\n", errors);
        JvmUsage usage = JvmUsage.now().since(usageAtStart);
        return new Report(
                run.id(),
                new Communication(totals.address(), 1, state, counters, totals.messages(), error),
                settings.map(JobSettings::dryRun).orElse(run.purpose() != Purpose.RUN),
                errors,
                log.warnings(),
                errors.isEmpty() ? notes.stream().map(log.secrets()::mask).toList() : List.of(),
                plugins,
                started.atZone(zone),
                Duration.ofNanos(System.nanoTime() - startNanos),
                phases.getOrDefault("schedule", Duration.ZERO),
                settings.filter(valid -> valid.core().trace()).isPresent() ? phases : Map.of(),
                usage.cpuTime(),
                usage.gcCount(),
                usage.gcTime(),
                log.file(),
                resumes,
                errors.isEmpty() && oneSnapshot.orElse(false),
                rejectedFile,
                rejectedReasons,
                Optional.empty());
    }

    /** The first failure is the job's. Later ones, from cleaning up, become warnings. A check lists them all. */
    private List<String> errors() {
        if (failures.isEmpty()) {
            return List.of();
        }
        failures.stream()
                .filter(failure -> failure.getCause() != null || !(failure instanceof JobException))
                .forEach(
                        failure -> log.log(stopped.isPresent() ? Level.DEBUG : Level.ERROR, "the job failed", failure));
        if (run.purpose() == Purpose.CHECK && stopped.isEmpty()) {
            return failures.stream()
                    .flatMap(failure -> messages(failure).stream())
                    .distinct()
                    .toList();
        }
        failures.stream().skip(1).forEach(later -> log.warn("while cleaning up: " + Failures.describe(later)));
        return stopped.map(stop -> List.of(stop.reason())).orElseGet(() -> messages(firstFailure()));
    }

    private static List<String> messages(Throwable failure) {
        return failure instanceof RefusedException invalid ? invalid.errors() : List.of(Failures.describe(failure));
    }
}
