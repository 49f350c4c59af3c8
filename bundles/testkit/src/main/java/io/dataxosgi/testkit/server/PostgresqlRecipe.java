package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * PostgreSQL, which refuses to run as root.
 *
 * @param version empty for the machine's own, or else the newest
 */
record PostgresqlRecipe(String version) implements Recipe {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    private Programs programs(Path folder) throws IOException {
        Optional<Path> initdb = newestOfDebian().or(() -> Programs.onMachine("initdb"));
        if (version.isEmpty() && initdb.isPresent() && canRun(initdb.get())) {
            return Programs.beside(initdb.get());
        }
        // A clone under root's home is closed to other users; the server then gets a copy of its own.
        Path cache = Programs.cache();
        return Programs.fromCondaForge(
                version.isEmpty() ? "postgresql" : "postgresql=" + version,
                canRun(cache) ? cache : folder,
                version.isEmpty()
                        ? "PostgreSQL is missing: install the package postgresql, or put micromamba on the PATH"
                        : "PostgreSQL " + version + " is missing: put micromamba on the PATH");
    }

    @Override
    public Launch setUp(Site site) throws IOException {
        Programs programs = programs(site.folder());
        Files.writeString(site.folder().resolve("password"), site.password());
        String account = "--pwfile=password --username=" + site.username();
        String auth = version.isEmpty() ? "--auth=scram-sha-256" : "--auth=md5";
        List<String> initdb =
                programs.command("initdb", "--pgdata=data --encoding=UTF8 --locale=C -N " + account, auth);
        Programs.run(site.folder(), Programs.withoutRoot(initdb, site.folder()));
        String server = "-D data --listen_addresses=127.0.0.1 --unix_socket_directories= --port=" + site.port();
        return new Launch(programs, Programs.withoutRoot(programs.command("postgres", server), site.folder()));
    }

    @Override
    public Facts facts() {
        List<String> options = List.of("--fsync=off", "--full_page_writes=off");
        return new Facts("postgresql", "postgres", "ready to accept connections", "QUIT", options);
    }

    private boolean canRun(Path path) throws IOException {
        for (Path step = path; Programs.ROOT && step != null; step = step.getParent()) {
            if (Files.exists(step)
                    && !Files.getPosixFilePermissions(step).contains(PosixFilePermission.OTHERS_EXECUTE)) {
                return false;
            }
        }
        return true;
    }

    private static Optional<Path> newestOfDebian() throws IOException {
        if (!Files.isDirectory(DEBIAN)) {
            return Optional.empty();
        }
        try (Stream<Path> versions = Files.list(DEBIAN)) {
            return versions.map(version -> version.resolve("bin/initdb"))
                    .filter(Files::isExecutable)
                    .max(Comparator.naturalOrder());
        }
    }
}
