package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The display of {@code bin/datax.py}: everything on standard output, in the layout of DataX's log. */
public final class ClassicDisplay implements Display {
    private static final String CONTAINER = "JobContainer";
    private static final String COMMUNICATOR = "StandAloneJobContainerCommunicator";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final PrintWriter out;
    private final String jobId;
    private final Level threshold;
    private volatile @Nullable ProgressTimer timer;
    private @Nullable Communication lastShown;

    /** Starts the display with the banner by which other programs know DataX. */
    public ClassicDisplay(PrintWriter out, String jobId, Level threshold) {
        this.out = out;
        this.jobId = jobId;
        this.threshold = threshold;
        out.print("\nDataX (DATAX-OPENSOURCE-3.0) jobs, run by DataX OSGi\n\n");
    }

    @Override
    public void log(Level level, String message) {
        log(level, CONTAINER, message);
    }

    @Override
    public void transferStarted(Duration reportInterval) {
        timer = new ProgressTimer(reportInterval);
    }

    @Override
    public synchronized void progress(Communication totals) {
        ProgressTimer transfer = timer;
        if (transfer != null && !totals.state().isFinal()) {
            transfer.due().ifPresent(gap -> {
                Communication before = lastShown == null ? Communication.waiting(totals.address()) : lastShown;
                log(Level.INFO, COMMUNICATOR, ClassicText.progress(totals, before, gap));
                lastShown = totals;
            });
        }
    }

    @Override
    public void output(String text) {
        Display.printRows(out, text);
    }

    @Override
    public void finish(JobReport report) {
        Communication totals = report.totals();
        report.warnings().forEach((warning, times) -> {
            if (times > 1) {
                log(Level.WARNING, times + " times: " + warning);
            }
        });
        report.notes().forEach(note -> log(Level.INFO, note));
        report.trace().forEach((phase, time) -> log(Level.INFO, "Phase " + phase + ": " + Units.time(time)));
        Summary.dirtyRows(report).lines().forEach(line -> log(Level.WARNING, line));
        report.logFile().ifPresent(file -> log(Level.INFO, "Log: " + file));
        if (timer != null) {
            Communication start = Communication.waiting(totals.address());
            log(Level.INFO, COMMUNICATOR, ClassicText.progress(totals, start, report.transferTime()));
        }
        if (totals.state() != RunState.SUCCEEDED) {
            log(Level.ERROR, "Engine", "\n\n经DataX智能分析,该任务最可能的错误原因是:\n" + String.join("\n", report.errors()));
            return;
        }
        log(Level.INFO, "DataX jobId [" + jobId + "] completed successfully.");
        if (!report.dryRun()) {
            log(
                    Level.INFO,
                    "CPU " + Units.time(report.cpuTime()) + ", GC " + Units.time(report.gcTime()) + " in "
                            + report.gcCount() + " collections");
            ClassicText.summaries(report).forEach(summary -> log(Level.INFO, summary));
        }
    }

    private void log(Level level, String logger, String message) {
        if (level.getSeverity() >= threshold.getSeverity()) {
            String name = level == Level.WARNING ? "WARN" : level.getName();
            out.print("%s [job-%s] %-5s %s - %s\n".formatted(TIME.format(Instant.now()), jobId, name, logger, message));
            out.flush();
        }
    }
}
