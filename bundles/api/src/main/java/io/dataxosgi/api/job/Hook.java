package io.dataxosgi.api.job;

import io.dataxosgi.api.communication.Communication;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** A service that is called after every successful job, in ranking order. */
@ConsumerType
public interface Hook {
    /**
     * Acts on a finished job. An exception fails the job, although its rows are committed.
     *
     * @param job the whole job file as maps and lists, secrets included
     */
    void invoke(Map<String, Object> job, Communication totals) throws Exception;
}
