package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import java.time.Duration;

/** How a run ended, in English. What the user must act on comes last, where the eye rests. */
final class Summary {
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
            text.append(verdict(report))
                    .append(" in ")
                    .append(Units.time(report.elapsed()))
                    .append(".\n");
        }
        if (movedRows) {
            text.append(figures(report)).append(RejectedRowsText.of(report));
            report.warnings()
                    .forEach((warning, times) -> text.append(
                                    times == 1 ? "Warning: " : "Warning (" + Units.count(times) + " times): ")
                            .append(warning)
                            .append('\n'));
        }
        report.notes().forEach(note -> text.append(note).append('\n'));
        if (state != RunState.SUCCEEDED) {
            report.errors()
                    .forEach(error -> text.append("Error: ").append(error).append('\n'));
            report.logFile().ifPresent(log -> text.append("Log: ").append(log).append('\n'));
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
        if (totals.valuesRounded() > 0) {
            table.add(
                    "Rounded",
                    Units.count(totals.valuesRounded()) + (totals.valuesRounded() == 1 ? " value" : " values"));
        }
        table.add("Speed", Units.speed(totals, report.transferTime()))
                .add("Working", work(totals))
                .add(
                        "Waiting",
                        "readers " + time(totals, Counter.WAIT_WRITER_NANOS) + " for writers, writers "
                                + time(totals, Counter.WAIT_READER_NANOS) + " for readers")
                .add("CPU", Units.time(report.cpuTime()))
                .add(
                        "GC",
                        Units.time(report.gcTime()) + " in " + report.gcCount()
                                + (report.gcCount() == 1 ? " collection" : " collections"));
        report.trace().forEach((phase, time) -> table.add("Phase " + phase, Units.time(time)));
        if (totals.state() == RunState.SUCCEEDED) {
            report.logFile().ifPresent(log -> table.add("Log", log.toString()));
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

    private static String time(Communication totals, Counter nanos) {
        return time(totals.get(nanos));
    }
}
