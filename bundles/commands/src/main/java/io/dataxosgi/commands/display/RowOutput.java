package io.dataxosgi.commands.display;

import io.dataxosgi.spi.JobException;
import java.io.PrintWriter;

/** Standard output, as the place for rows that a job prints. */
final class RowOutput {
    private RowOutput() {}

    /** Fails the task when the text cannot be delivered, since its rows would be lost. */
    static void print(PrintWriter out, String text) {
        out.print(text);
        if (out.checkError()) {
            throw new JobException("standard output is closed or its disk is full, so rows cannot be printed.");
        }
    }
}
