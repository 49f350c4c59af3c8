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
}
