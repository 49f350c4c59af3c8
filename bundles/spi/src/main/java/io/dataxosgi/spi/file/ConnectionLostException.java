package io.dataxosgi.spi.file;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store's fault that may pass. The engine tries the task again where no row can double. */
public final class ConnectionLostException extends IOException {
    private static final long serialVersionUID = 1L;

    public ConnectionLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The one behind a fault, which a format's library may have wrapped. */
    public static Optional<Throwable> behind(Throwable fault) {
        return Stream.iterate(fault, Objects::nonNull, Throwable::getCause)
                .filter(ConnectionLostException.class::isInstance)
                .findFirst();
    }
}
