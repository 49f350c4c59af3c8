package io.dataxosgi.testkit.server;

import java.io.IOException;

/** Python with pyiceberg, as an independent reader and writer of Iceberg's tables. */
public final class Pyiceberg {
    private Pyiceberg() {}

    /** Runs a script, and gives what it prints. Skips the test if conda-forge's package cannot be had, or fails it under {@code CI=true}. */
    public static String run(String script) throws IOException {
        try {
            Programs python = Programs.fromCondaForge(
                    "pyiceberg pyarrow", Programs.cache(), "pyiceberg is missing: put micromamba on the PATH");
            return Programs.run(Programs.cache(), python.command("python", "-c", script));
        } catch (MissingServerException e) {
            throw e.skippingTests();
        }
    }
}
