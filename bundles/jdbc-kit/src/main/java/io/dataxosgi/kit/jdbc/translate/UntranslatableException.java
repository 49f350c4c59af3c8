package io.dataxosgi.kit.jdbc.translate;

/** The target has no way to say the same. */
final class UntranslatableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UntranslatableException(String reason) {
        super(reason);
    }

    /** For something that an expression uses. */
    static UntranslatableException of(String what) {
        return new UntranslatableException(what + " has no sure equivalent in the target");
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
