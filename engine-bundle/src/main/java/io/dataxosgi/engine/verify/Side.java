package io.dataxosgi.engine.verify;

/** Whose rows. */
public enum Side {
    SOURCE(1),
    TARGET(-1);

    /** With these signs, equal sides add up to nothing. */
    final int sign;

    Side(int sign) {
        this.sign = sign;
    }
}
