package io.dataxosgi.commands.shell;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/**
 * Writes to a stream of the shell from a thread of its own. Those streams close for good when a thread is interrupted
 * in the middle of a write, and the tasks of a failed or cancelled job are interrupted.
 */
final class UninterruptibleStream extends OutputStream {
    private final PrintStream target;
    private final PrintStream console;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "datax-console"));

    /** The target may lead into the session's console, which then holds the bytes until it is flushed itself. */
    UninterruptibleStream(PrintStream target, PrintStream console) {
        this.target = target;
        this.console = console;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        // The caller may reuse its array once an interrupt has ended the wait.
        byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
        try {
            writer.submit(() -> deliver(copy)).get();
        } catch (InterruptedException e) {
            // The bytes are queued and will arrive.
            Thread.currentThread().interrupt();
        } catch (ExecutionException | RejectedExecutionException e) {
            throw new IOException(e);
        }
    }

    private void deliver(byte[] bytes) {
        target.writeBytes(bytes);
        // Asking also flushes.
        if (target.checkError() || console.checkError()) {
            throw new IllegalStateException("The shell's session has ended");
        }
    }

    /** Leaves the shell's stream open. */
    @Override
    public void close() {
        writer.shutdown();
    }
}
