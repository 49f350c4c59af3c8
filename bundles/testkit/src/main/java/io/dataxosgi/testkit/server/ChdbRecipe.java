package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A current ClickHouse, as its makers' npm package chdb embeds it, behind an HTTP port of our own. */
final class ChdbRecipe implements Recipe {
    private static final String SCRIPT = "chdb-http.js";

    private final Path prefix = Programs.cache().resolve("chdb");

    @Override
    public Programs programs(Path folder) throws IOException {
        String missing = "A current ClickHouse is missing: put node and npm on the PATH";
        if (Programs.onMachine("node").isEmpty()) {
            throw new MissingServerException(missing);
        }
        // npm writes this last.
        if (!Files.exists(prefix.resolve("node_modules/.package-lock.json"))) {
            Programs.install(
                    prefix, missing, "npm", "install --prefix=. --no-audit --ignore-scripts --omit=peer chdb@3.4.0");
        }
        return new Programs(prefix);
    }

    @Override
    public void initialize(Programs programs, Path folder, String username, String password) throws IOException {
        Programs.copy(SCRIPT, folder.resolve(SCRIPT));
        Files.writeString(folder.resolve("login"), username + ":" + password);
    }

    @Override
    public List<String> command(Programs programs, Path folder, int port) throws IOException {
        return List.of(
                programs.get("node").toString(),
                SCRIPT,
                prefix.resolve("node_modules/chdb").toString(),
                Integer.toString(port),
                Files.readString(folder.resolve("login")));
    }

    @Override
    public Facts facts() {
        return new Facts("clickhouse", "default", "Ready for connections", "KILL", List.of());
    }
}
