package io.dataxosgi.api.cluster;

import org.osgi.annotation.versioning.ConsumerType;

/** The submitting node's end of one order. */
@ConsumerType
public interface Supervisor {
    /**
     * Takes what a worker has to tell, and gives the answer. A worker makes one call at a time.
     *
     * @throws JobException if the submitting node is lost, or no longer waits for this order
     */
    String tell(String update);
}
