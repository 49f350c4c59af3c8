package io.dataxosgi.api.communication;

import org.osgi.annotation.versioning.ConsumerType;

/** Merges the status of the parts of one task group or job. Safe for use from any thread. */
@ConsumerType
public interface Collector {
    /** Announces a part, so that the whole is not finished before that part is. */
    void register(Address part);

    /** Takes the status of a registered part. A report that a newer one has overtaken is ignored. */
    void accept(Communication part);

    /**
     * The status of the whole. Counters add up, and messages are joined in the order of registration. It has failed,
     * with the first error, once any part has failed or was killed, and succeeded once all have. It lists the parts.
     */
    Communication collect();
}
