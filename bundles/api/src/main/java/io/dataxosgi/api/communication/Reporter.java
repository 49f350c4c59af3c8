package io.dataxosgi.api.communication;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Passes status on. Registered as a service, it gets the totals of every job: while rows move, and exactly once with
 * a final state, also for a job that fails before any task starts. It must return quickly.
 */
@ConsumerType
public interface Reporter {
    void report(Communication communication);
}
