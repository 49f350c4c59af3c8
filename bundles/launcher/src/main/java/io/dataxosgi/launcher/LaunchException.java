package io.dataxosgi.launcher;

/** A host cannot start. The message names the cause and the way out. */
final class LaunchException extends Exception {
    LaunchException(String message) {
        super(message);
    }

    LaunchException(String message, Exception cause) {
        super(message + " (" + cause + ")", cause);
    }
}
