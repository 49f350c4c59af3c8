package io.dataxosgi.commands;

/** The statuses with which a command ends. */
public final class ExitStatus {
    public static final int SUCCESS = 0;
    public static final int FAILURE = 1;
    public static final int MISUSE = 2;

    /** That of SIGINT. A host that knows the signal puts its number in place of the 2. */
    public static final int CANCELLED = 128 + 2;

    private ExitStatus() {}
}
