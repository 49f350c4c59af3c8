package io.dataxosgi.plugin.select;

/** A fault in an expression itself, whatever the rows. */
final class MistakeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MistakeException(String message) {
        super(message);
    }
}
