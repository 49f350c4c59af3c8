package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A current ClickHouse, as its makers' npm package chdb embeds it, behind an HTTP port of our own. */
final class ChdbRecipe implements Recipe {
    private static final String SCRIPT = "chdb-http.js";

    @Override
    public Launch setUp(Site site) throws IOException {
        String missing = "A current ClickHouse is missing: put node and npm on the PATH";
        Programs programs = Programs.installed("node", missing);
        Path prefix = Programs.cache().resolve("chdb");
        // npm writes this last.
        if (!Files.exists(prefix.resolve("node_modules/.package-lock.json"))) {
            Programs.install(
                    prefix, missing, "npm", "install --prefix=. --no-audit --ignore-scripts --omit=peer chdb@3.4.0");
        }
        Programs.copy(SCRIPT, site.folder().resolve(SCRIPT));
        String library = prefix.resolve("node_modules/chdb").toString();
        String login = site.username() + ":" + site.password();
        return new Launch(programs, programs.command("node", SCRIPT, library, Integer.toString(site.port()), login));
    }

    @Override
    public Facts facts() {
        return new Facts("clickhouse", "default", "Ready for connections", "KILL", List.of());
    }
}
