package io.dataxosgi.spi;

import org.jspecify.annotations.Nullable;

/** A failure that may pass, such as a lost connection or a deadlock. The engine tries again where that is safe. */
public class TransientException extends JobException {
    private static final long serialVersionUID = 1L;

    public TransientException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
