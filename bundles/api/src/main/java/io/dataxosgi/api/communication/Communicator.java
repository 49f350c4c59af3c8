package io.dataxosgi.api.communication;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that gives each task group and job its collector and reporter. A job takes the highest-ranked one whose
 * {@value #MODE} property holds the job's execution mode.
 */
@ConsumerType
public interface Communicator {
    /** The service property that lists the execution modes. */
    String MODE = "datax.mode";

    /** The mode in which all tasks run in the job's own process. */
    String STANDALONE = "standalone";

    /** Creates the collector of a task group or job. */
    Collector collector(Address owner);

    /**
     * Creates the reporter of a task group or job.
     *
     * @param upstream where reports must arrive: the job for a task group, and for a job its observers
     */
    Reporter reporter(Address owner, Reporter upstream);
}
