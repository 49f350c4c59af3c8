package io.dataxosgi.engine.job;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * Where the engine finds and keeps things.
 *
 * @param home the installation
 * @param state what outlives it
 */
public record Folders(Path home, Path state) {
    Path siteSettings() {
        return home.resolve("etc").resolve("core.json");
    }

    Path logFile(String runId) {
        return state.toAbsolutePath()
                .resolve("logs")
                .resolve(LocalDate.now(ZoneOffset.UTC).toString())
                .resolve(runId + ".log");
    }
}
