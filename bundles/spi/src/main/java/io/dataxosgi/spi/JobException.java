package io.dataxosgi.spi;

import org.jspecify.annotations.Nullable;

/** Fails a job with a message meant for its user: the place, the cause and the way out. */
public class JobException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public JobException(String message) {
        super(message);
    }

    /** The cause goes to the log file only, so the message must stand alone. */
    public JobException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
