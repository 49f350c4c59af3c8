package io.dataxosgi.testkit.server;

import java.io.IOException;

/** A server's program is not on this machine. The message names the package to install. */
public final class MissingServerException extends IOException {
    private static final long serialVersionUID = 1L;

    MissingServerException(String message) {
        super(message);
    }
}
