package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL refuses to run as root, so root runs it as {@code nobody}. */
final class PostgresqlRecipe implements Recipe {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");
    static final String NOBODY = "65534";

    static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    /** Empty for the machine's own, or else the newest. */
    private final String version;

    PostgresqlRecipe(String version) {
        this.version = version;
    }

    @Override
    public Programs programs(Path folder) throws IOException {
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
    public void initialize(Programs programs, Path folder, String username, String password) throws IOException {
        Path passwordFile = Files.writeString(folder.resolve("password"), password);
        if (ROOT) {
            Programs.run(folder, List.of("chown", NOBODY, folder.toString(), passwordFile.toString()));
        }
        Programs.run(
                folder,
                asServerUser(
                        programs.get("initdb").toString(),
                        "--pgdata=" + folder.resolve("data"),
                        "--username=" + username,
                        "--pwfile=" + passwordFile,
                        version.isEmpty() ? "--auth=scram-sha-256" : "--auth=md5",
                        "--encoding=UTF8",
                        "--locale=C",
                        "-N"));
    }

    @Override
    public List<String> command(Programs programs, Path folder, int port) throws IOException {
        return asServerUser(
                programs.get("postgres").toString(),
                "-D",
                folder.resolve("data").toString(),
                "--port=" + port,
                "--listen_addresses=127.0.0.1",
                "--unix_socket_directories=");
    }

    @Override
    public Facts facts() {
        return new Facts(
                "postgresql",
                "postgres",
                "ready to accept connections",
                "QUIT",
                List.of("--fsync=off", "--full_page_writes=off"));
    }

    static List<String> asServerUser(String... command) {
        Stream<String> prefix = ROOT
                ? Stream.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
                : Stream.empty();
        return Stream.concat(prefix, Stream.of(command)).toList();
    }

    private boolean canRun(Path path) throws IOException {
        for (Path step = path; ROOT && step != null; step = step.getParent()) {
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
