package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Path;

/** DuckDB's command line, as a peer and as an independent reader of files. */
public final class Duckdb {
    private Duckdb() {}

    /**
     * The machine's, or else conda-forge's.
     *
     * @throws MissingServerException if the machine neither has the program nor can install it
     */
    public static Path program() throws IOException {
        return Programs.besideOrFetched(
                        Programs.onMachine("duckdb"),
                        "duckdb-cli",
                        "DuckDB is missing: put duckdb or micromamba on the PATH")
                .get("duckdb");
    }

    /** Skips the test if it cannot be had, or fails it under {@code CI=true}. */
    public static Path programOrSkip() throws IOException {
        try {
            return program();
        } catch (MissingServerException e) {
            throw e.skippingTests();
        }
    }
}
