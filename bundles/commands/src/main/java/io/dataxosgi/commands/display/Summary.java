package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import java.time.Duration;

/** How a run ended, in English. What the user must act on comes last, where the eye rests. */
final class Summary {
    private static final int MOST_REASONS = 10;

    private Summary() {}

    static String of(JobReport report) {
        if (report.isRepeat()) {
            return String.join("\n", report.notes()) + "\n";
        }
        StringBuilder text = new StringBuilder();
        RunState state = report.totals().state();
        boolean movedRows = !report.dryRun()
                && (state == RunState.SUCCEEDED || report.totals().recordsRead() > 0);
        if (movedRows || state == RunState.SUCCEEDED) {
            text.append(verdict(report) + " in " + Units.time(report.elapsed()) + ".\n");
        }
        if (movedRows) {
            text.append(figures(report)).append(dirtyRows(report));
            report.warnings().forEach((warning, times) -> {
                String label = times == 1 ? "Warning" : "Warning (" + Units.count(times) + " times)";
                text.append(label + ": " + warning + "\n");
            });
        }
        report.notes().forEach(note -> text.append(note).append('\n'));
        if (state != RunState.SUCCEEDED) {
            report.errors().forEach(error -> text.append("Error: " + error + "\n"));
            report.logFile().ifPresent(log -> text.append("Log: " + log + "\n"));
        }
        return text.toString();
    }

    private static String verdict(JobReport report) {
        return switch (report.totals().state()) {
            case SUCCEEDED -> report.dryRun() ? "Check passed" : "Job succeeded";
            case KILLED -> "Job cancelled";
            default -> "Job failed";
        };
    }

    private static Table figures(JobReport report) {
        Communication totals = report.totals();
        Table table = new Table("  ")
                .add("Read", Units.rows(totals.recordsRead()) + ", " + Units.size(totals.bytesRead(), " "))
                .add("Written", Units.rows(totals.recordsWritten()))
                .add("Dirty", Units.rows(totals.recordsDirty()));
        report.resumes().ifPresent(first -> table.add("Resumed", "the counts include the runs since " + first));
        if (totals.get(Counter.TRANSFORM_NANOS) > 0 || totals.recordsFiltered() > 0) {
            table.add("Filtered", Units.rows(totals.recordsFiltered()));
        }
        long rounded = totals.valuesRounded();
        if (rounded > 0) {
            table.add("Rounded", Units.count(rounded) + (rounded == 1 ? " value" : " values"));
        }
        String collections = report.gcCount() + (report.gcCount() == 1 ? " collection" : " collections");
        table.add("Speed", Units.speed(totals, report.transferTime()));
        // Only the first copy of a stream is timed so.
        if (totals.get(Counter.STREAMS) == 0 || totals.get(Counter.READER_NANOS) > 0) {
            table.add("Working", work(totals)).add("Waiting", waits(totals));
        }
        table.add("CPU", Units.time(report.cpuTime())).add("GC", Units.time(report.gcTime()) + " in " + collections);
        report.trace().forEach((phase, time) -> table.add("Phase " + phase, Units.time(time)));
        if (totals.state() == RunState.SUCCEEDED) {
            report.logFile().ifPresent(log -> table.add("Log", log));
        }
        return table;
    }

    /** Summed over the channels. A side's work includes its waits for its own server. */
    private static String work(Communication totals) {
        long transformers = totals.get(Counter.TRANSFORM_NANOS);
        long readers = totals.get(Counter.READER_NANOS) - totals.get(Counter.WAIT_WRITER_NANOS) - transformers;
        long writers = totals.get(Counter.WRITER_NANOS) - totals.get(Counter.WAIT_READER_NANOS);
        return "readers " + time(readers) + (transformers > 0 ? ", transformers " + time(transformers) : "")
                + ", writers " + time(writers);
    }

    private static String time(long nanos) {
        return Units.time(Duration.ofNanos(Math.max(0, nanos)));
    }

    private static String waits(Communication totals) {
        return "readers " + time(totals.get(Counter.WAIT_WRITER_NANOS)) + " for writers, writers "
                + time(totals.get(Counter.WAIT_READER_NANOS)) + " for readers";
    }

    /** Where a run's dirty rows are, and why they were dirty. Empty if no row was. */
    static String dirtyRows(JobReport report) {
        Table reasons = new Table("  ");
        report.rejectedReasons().entrySet().stream()
                .limit(MOST_REASONS)
                .forEach(reason -> reasons.add(Units.rows(reason.getValue()), reason.getKey()));
        int more = report.rejectedReasons().size() - MOST_REASONS;
        return report.rejectedFile()
                .map(file -> "Dirty rows are in " + file + "\n" + reasons
                        + (more > 0 ? "  and " + more + " more reasons\n" : ""))
                .orElse("");
    }
}
