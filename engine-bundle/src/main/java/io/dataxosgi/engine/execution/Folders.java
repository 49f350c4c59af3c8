package io.dataxosgi.engine.execution;

import io.dataxosgi.engine.history.RunIds;
import java.nio.file.Path;
import java.util.List;

/**
 * Where the engine finds and keeps things.
 *
 * @param home the installation
 * @param state what outlives it
 */
public record Folders(Path home, Path state) {
    /** Where the keys for encrypted values may be. The second is DataX's place. */
    public List<Path> keyFiles() {
        return List.of(home.resolve("etc/.secret.properties"), home.resolve("conf/.secret.properties"));
    }

    public Path siteSettings() {
        return home.resolve("etc").resolve("core.json");
    }

    public Path journals() {
        return state.toAbsolutePath().resolve("jobs");
    }

    public Path rejectedRows() {
        return state.toAbsolutePath().resolve("rejected");
    }

    public Path pluginState() {
        return state.toAbsolutePath().resolve("plugins");
    }

    public Path history() {
        return state.toAbsolutePath().resolve("runs");
    }

    public Path logFile(String runId) {
        return state.toAbsolutePath().resolve("logs").resolve(RunIds.day(runId)).resolve(runId + ".log");
    }
}
