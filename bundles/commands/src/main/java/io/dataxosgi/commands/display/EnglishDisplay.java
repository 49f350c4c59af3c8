package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The display of {@code run} and {@code check}: a live bar on a terminal, plain lines elsewhere, then a summary. */
public final class EnglishDisplay implements Display {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintWriter out;
    private final PrintWriter err;
    private final int columns;
    private volatile @Nullable ProgressTimer timer;
    private volatile boolean printedRows;
    private boolean barShown;
    private boolean bareNotes;

    /** Shows a bar if {@code columns}, the width of the terminal behind {@code err}, is not 0. */
    public EnglishDisplay(PrintWriter out, PrintWriter err, int columns) {
        this.out = out;
        this.err = err;
        this.columns = columns;
    }

    /** Has it print just the notes of a run that succeeds. */
    public EnglishDisplay withBareNotes() {
        bareNotes = true;
        return this;
    }

    @Override
    public void log(Level level, String message) {
        println(level == Level.WARNING ? "Warning: " + message : message);
    }

    @Override
    public void transferStarted(Duration reportInterval) {
        timer = new ProgressTimer(reportInterval);
    }

    @Override
    public void progress(Communication totals) {
        ProgressTimer transfer = timer;
        if (transfer == null || totals.state().isFinal()) {
            return;
        }
        if (columns > 0) {
            drawBar(transfer.bar(totals, columns));
        } else if (transfer.due().isPresent()) {
            println("Progress: " + transfer.line(totals));
        }
    }

    @Override
    public void output(String text) {
        printedRows = true;
        if (columns == 0) {
            Display.printRows(out, text);
            return;
        }
        // Rows and bar may share the screen, so the bar must not come back in the middle of the rows.
        synchronized (this) {
            eraseBar();
            Display.printRows(out, text);
        }
    }

    @Override
    public synchronized void finish(JobReport report) {
        eraseBar();
        boolean succeeded = report.totals().state() == RunState.SUCCEEDED;
        // Where standard output carries rows, it carries nothing else.
        (succeeded && !printedRows ? out : err)
                .print(succeeded && bareNotes ? String.join("\n", report.notes()) + "\n" : Summary.of(report));
    }

    private synchronized void println(String line) {
        eraseBar();
        err.println(line);
        err.flush();
    }

    private synchronized void drawBar(String bar) {
        err.print(ERASE_LINE + bar);
        err.flush();
        barShown = true;
    }

    private void eraseBar() {
        if (barShown) {
            err.print(ERASE_LINE);
            err.flush();
            barShown = false;
        }
    }
}
