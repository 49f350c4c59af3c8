package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.RunStatus;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Runs, as {@code jobs} and {@code status} show them. */
public final class RunText {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private RunText() {}

    public static String list(List<RunStatus> runs) {
        Table table = new Table("").add("ID", "STATE", "SUBMITTED", "TIME", "DONE", "READ", "WRITTEN", "DIRTY", "JOB");
        for (RunStatus run : runs) {
            RunStatus.Figures figures = run.figures();
            table.add(
                    run.id(),
                    run.state().name(),
                    time(run.submitted()),
                    Units.time(run.elapsed()),
                    run.lag()
                            .filter(lag -> !run.state().isFinal())
                            .map(lag -> "lag " + Units.time(lag.time()))
                            .orElse(percent(figures)),
                    Units.count(figures.recordsRead()),
                    Units.count(figures.recordsWritten()),
                    Units.count(figures.recordsDirty()),
                    run.name().orElse(run.job()));
        }
        return table.toString();
    }

    /** Only an administrator sees the error, which may quote rows. */
    public static String status(RunStatus run, boolean administrator) {
        RunStatus.Figures figures = run.figures();
        boolean queued = run.state() == RunState.WAITING;
        String job = run.name().map(name -> name + " (" + run.job() + ")").orElse(run.job());
        Table table = new Table("")
                .add("Run", run.id())
                .add("Job", job)
                .add("State", queued ? "WAITING in the queue" : run.state())
                .add("Submitted", time(run.submitted()));
        if (!queued) {
            StringJoiner plugins = new StringJoiner(", ");
            run.plugins().forEach((name, version) -> plugins.add(name + " " + version));
            Optional<String> waiting = figures.bottleneck()
                    .map(slow -> "the " + other(slow) + " waits, so the " + slow + " is the slower side");
            table.add(
                            "Time",
                            Units.time(run.elapsed())
                                    + (run.lag().isPresent() ? "" : ", " + percent(figures) + " done"))
                    .add("Plugins", plugins)
                    .add("Read", Units.rows(figures.recordsRead()))
                    .add("Written", Units.rows(figures.recordsWritten()))
                    .add("Dirty", Units.rows(figures.recordsDirty()))
                    .add("Speed", Units.count(figures.recordsPerSecond()) + " rows/s")
                    .add("Waiting", waiting.orElse("neither side much more than the other"));
        }
        run.lag()
                .ifPresent(lag -> table.add(
                                "Lag",
                                Units.time(lag.time()) + ", " + Units.size(lag.bytes(), " ") + " of the source's log")
                        .add("Retained", Units.size(lag.retainedBytes(), " ") + " of log in the source"));
        run.logFile().filter(log -> administrator).ifPresent(log -> table.add("Log", log));
        Optional<String> cause =
                run.error().map(error -> administrator ? error : "only an administrator can see the cause.");
        return table
                + parts(figures)
                + cause.map(text -> "\nError: " + text + "\n").orElse("");
    }

    private static String parts(RunStatus.Figures job) {
        if (job.parts().isEmpty()) {
            return "";
        }
        Table table = new Table("").add("", "STATE", "DONE", "READ", "WRITTEN", "DIRTY", "ROWS/S", "WAITING");
        for (RunStatus.Figures group : job.parts()) {
            String node = group.node().map(address -> " on " + address).orElse("");
            add(table, "Task group " + group.number() + node, group);
            for (RunStatus.Figures task : group.parts()) {
                add(table, "  task " + task.number() + (task.attempt() > 1 ? ", attempt " + task.attempt() : ""), task);
            }
        }
        return "\n" + table;
    }

    private static void add(Table table, String label, RunStatus.Figures part) {
        table.add(
                label,
                part.state().name(),
                percent(part),
                Units.count(part.recordsRead()),
                Units.count(part.recordsWritten()),
                Units.count(part.recordsDirty()),
                part.state() == RunState.RUNNING ? Units.count(part.recordsPerSecond()) : "-",
                part.bottleneck().map(slow -> other(slow) + " for " + slow).orElse("-"));
    }

    private static String other(String side) {
        return side.equals("reader") ? "writer" : "reader";
    }

    private static String percent(RunStatus.Figures figures) {
        return (int) (figures.progress() * 100) + "%";
    }

    private static String time(Instant instant) {
        return TIME.format(instant.atZone(ZoneId.systemDefault()));
    }
}
