package io.dataxosgi.engine.task;

import java.util.concurrent.TimeUnit;

/** Wakes a supervising thread. Raising it allocates nothing, so it works when memory has run out. */
public final class Signal {
    private boolean raised;
    private boolean urgent;

    public synchronized void raise() {
        raised = true;
        notifyAll();
    }

    synchronized void raiseUrgently() {
        urgent = true;
        raise();
    }

    /**
     * Waits until it is raised, or until a time of {@link System#nanoTime}. A supervisor must outlast what it
     * supervises, so an interrupt does not end the wait.
     *
     * @return whether it was raised urgently
     */
    public synchronized boolean await(long deadline) {
        for (long left = deadline - System.nanoTime(); !raised && left > 0; left = deadline - System.nanoTime()) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                // Work is stopped through its Cancellation.
            }
        }
        boolean wasUrgent = urgent;
        raised = false;
        urgent = false;
        return wasUrgent;
    }
}
