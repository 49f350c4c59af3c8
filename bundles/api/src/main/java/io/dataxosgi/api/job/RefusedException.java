package io.dataxosgi.api.job;

import io.dataxosgi.spi.JobException;
import java.util.List;

/** A job was not started, and has no run. */
public final class RefusedException extends JobException {
    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** The job's file cannot be read, or has mistakes. */
        INVALID,
        QUEUE_FULL,
        /** The request's key came with another job before. */
        KEY_REUSED
    }

    private final Reason reason;
    private final List<String> errors;

    public RefusedException(Reason reason, List<String> errors) {
        super(String.join("\n", errors));
        this.reason = reason;
        this.errors = List.copyOf(errors);
    }

    public Reason reason() {
        return reason;
    }

    /** One message, or one for each mistake in the job file. */
    public List<String> errors() {
        return errors;
    }
}
