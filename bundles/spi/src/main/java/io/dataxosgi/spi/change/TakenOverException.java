package io.dataxosgi.spi.change;

import io.dataxosgi.spi.JobException;

/** Another run of the job has resumed from the target's position, so this one must end without trying again. */
public final class TakenOverException extends JobException {
    private static final long serialVersionUID = 1L;

    /** Takes where the position is kept. */
    public TakenOverException(String place) {
        super("another run of this job has taken over, or has removed, its position in " + place
                + "; see that only one machine runs the job");
    }
}
