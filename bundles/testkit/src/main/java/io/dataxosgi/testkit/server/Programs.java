package io.dataxosgi.testkit.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder of a server's programs, and the ways to come by one. */
record Programs(Path folder) {
    /** A program of this installation, or else of the machine. */
    Path get(String name) throws MissingServerException {
        Path own = folder.resolve(name);
        return Files.isExecutable(own)
                ? own
                : onMachine(name).orElseThrow(() -> new MissingServerException(name + " is not installed"));
    }

    /** Looks on the PATH, and where Debian keeps servers. Links are followed. */
    static Optional<Path> onMachine(String name) {
        String path = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        return Stream.of(path.split(File.pathSeparator))
                .map(entry -> Path.of(entry, name))
                .filter(Files::isExecutable)
                .findFirst()
                .map(Programs::real);
    }

    static Programs beside(Path program) {
        return new Programs(requireNonNull(program.getParent()));
    }

    /** The repository's ignored folder for installed servers. */
    static Path cache() {
        Path start = Path.of("").toAbsolutePath();
        return Stream.iterate(start, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isDirectory(folder.resolve(".mvn")))
                .findFirst()
                .orElse(start)
                .resolve(".servers");
    }

    /**
     * Installs a conda-forge package under a folder, unless it is there.
     *
     * @param name may end in a version, as in {@code mysql=5.7}
     * @param missing what to tell the user if that cannot be done
     */
    static synchronized Programs fromCondaForge(String name, Path parent, String missing) throws IOException {
        Path prefix = parent.resolve(name.replace('=', '-'));
        Path done = prefix.resolve(".installed");
        Files.createDirectories(parent);
        // Several test JVMs may want the same package at once.
        try (FileChannel file = FileChannel.open(
                        Path.of(prefix + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = file.lock()) {
            if (!Files.exists(done)) {
                run(parent, List.of("rm", "-rf", prefix.toString()));
                install(
                        parent,
                        missing,
                        "micromamba",
                        "create -y -q --override-channels -c conda-forge",
                        "-p",
                        prefix.toString(),
                        name);
                Files.createFile(done);
            }
        }
        return new Programs(prefix.resolve("bin"));
    }

    /**
     * Runs a package manager of the machine.
     *
     * @param missing what to tell the user if there is none, or it fails
     * @param words its first arguments, with spaces between them
     */
    static void install(Path directory, String missing, String tool, String words, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(words.split(" ")));
        command.add(
                0,
                onMachine(tool)
                        .orElseThrow(() -> new MissingServerException(missing))
                        .toString());
        command.addAll(List.of(more));
        try {
            run(Files.createDirectories(directory), command);
        } catch (IOException e) {
            throw new MissingServerException(missing + "; " + e.getMessage());
        }
    }

    /** Copies a resource of this package. */
    static void copy(String resource, Path file) throws IOException {
        try (InputStream in = requireNonNull(Programs.class.getResourceAsStream(resource))) {
            Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Runs a command to its end. A failure carries its output. */
    static void run(Path directory, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed:\n" + output);
        }
    }

    /** Starts a thread that does not keep the JVM alive. */
    static void inBackground(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
