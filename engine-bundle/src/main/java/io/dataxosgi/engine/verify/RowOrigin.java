package io.dataxosgi.engine.verify;

/** Whose rows. */
enum RowOrigin {
    SOURCE(1),
    TARGET(-1);

    /** With these signs, equal sides add up to nothing. */
    final int sign;

    RowOrigin(int sign) {
        this.sign = sign;
    }
}
