package io.dataxosgi.commands.display;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.spi.JobException;
import java.io.PrintWriter;

/** Shows one run while it goes, and how it ended. */
public interface Display extends JobListener {
    void finish(JobReport report);

    /** Fails the task if rows that a job prints cannot be delivered, since they would be lost. */
    static void printRows(PrintWriter out, String text) {
        out.print(text);
        if (out.checkError()) {
            throw new JobException("standard output is closed or its disk is full, so rows cannot be printed.");
        }
    }
}
