package io.dataxosgi.kit.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A store's fault that may pass. The engine tries the task again where no row can double. */
public final class ConnectionLostException extends IOException {
    private static final long serialVersionUID = 1L;

    public ConnectionLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
