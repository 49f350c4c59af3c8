package io.dataxosgi.commands.shell;

import org.apache.felix.service.command.Job;
import org.apache.karaf.shell.api.console.Session;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.Terminal.SignalHandler;
import org.jspecify.annotations.Nullable;

/**
 * While open, turns the first Ctrl-C into an interrupt of the command alone. The shell's own handler also returns to
 * the prompt at once, while the job still closes its plugins; a second Ctrl-C does that.
 */
final class ControlC implements AutoCloseable {
    private final Thread commandThread = Thread.currentThread();
    private @Nullable Runnable restore;

    ControlC(Session session, Job job) {
        if (job.status() == Job.Status.Foreground && session.getTerminal() instanceof Terminal terminal) {
            synchronized (this) {
                SignalHandler shellHandler = terminal.handle(Signal.INT, signal -> interrupt(job));
                restore = () -> terminal.handle(Signal.INT, shellHandler);
            }
        }
    }

    private synchronized void interrupt(Job job) {
        // After Ctrl-Z the key is meant for another command.
        if (restore != null && job.status() == Job.Status.Foreground) {
            commandThread.interrupt();
        }
        close();
    }

    @Override
    public synchronized void close() {
        if (restore != null) {
            restore.run();
            restore = null;
        }
    }
}
