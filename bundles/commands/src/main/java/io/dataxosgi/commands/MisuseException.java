package io.dataxosgi.commands;

/** The words of a command are wrong, and nothing was done. */
final class MisuseException extends Exception {
    MisuseException(String message) {
        super(message);
    }
}
