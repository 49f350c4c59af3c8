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
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder of a server's programs, and the ways to come by one. */
record Programs(Path folder) {
    static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final String COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";
    private static final String NOBODY = "65534";

    /** A program of this installation, or else of the machine. */
    Path get(String name) throws MissingServerException {
        Path own = folder.resolve(name);
        return Files.isExecutable(own)
                ? own
                : onMachine(name).orElseThrow(() -> new MissingServerException(name + " is not installed"));
    }

    /** A command line: a program, its first arguments with spaces between them, and those that may hold a space. */
    List<String> command(String name, String words, String... more) throws MissingServerException {
        return command(get(name), words, more);
    }

    private static List<String> command(Path program, String words, String... more) {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        Collections.addAll(command, words.split("\\s+"));
        Collections.addAll(command, more);
        return command;
    }

    /** Those that the machine has beside a program. */
    static Programs installed(String name, String missing) throws MissingServerException {
        return beside(onMachine(name).orElseThrow(() -> new MissingServerException(missing)));
    }

    /** Those beside a program that the machine may have, or else those of a conda-forge package. */
    static Programs besideOrFetched(Optional<Path> program, String name, String missing) throws IOException {
        return program.isPresent() ? beside(program.get()) : fromCondaForge(name, cache(), missing);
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
     * @param name may end in a version, as in {@code mysql=5.7}, and be several with spaces between them
     * @param missing what to tell the user if that cannot be done
     */
    static synchronized Programs fromCondaForge(String name, Path parent, String missing) throws IOException {
        Path prefix = parent.resolve(name.replaceAll("[= ]", "-"));
        Path done = prefix.resolve(".installed");
        Files.createDirectories(parent);
        // Several test JVMs may want the same package at once.
        try (FileChannel file = FileChannel.open(
                        Path.of(prefix + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = file.lock()) {
            if (!Files.exists(done)) {
                run(parent, List.of("rm", "-rf", prefix.toString()));
                String create = "create -y -q --override-channels -c conda-forge " + name;
                install(parent, missing, "micromamba", create, "-p", prefix.toString());
                Files.createFile(done);
            }
        }
        return new Programs(prefix.resolve("bin"));
    }

    /** The folder with the jars that a pom of this package lists, fetched unless they are there. */
    static synchronized Path jarsOf(String name, String missing) throws IOException {
        Path prefix = Files.createDirectories(cache().resolve(name));
        Path done = prefix.resolve(".installed");
        try (FileChannel file = FileChannel.open(
                        Path.of(prefix + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = file.lock()) {
            if (!Files.exists(done)) {
                copy(name + "-pom.xml", prefix.resolve("pom.xml"));
                install(prefix, missing + ": put mvn on the PATH", "mvn", "-B -DoutputDirectory=lib", COPY_JARS);
                Files.createFile(done);
            }
        }
        return prefix.resolve("lib");
    }

    /** Runs a source of this package, which is copied to a site's folder, on such jars. */
    static Recipe.Launch javaSource(String source, Path jars, Recipe.Site site) throws IOException {
        copy(source, site.folder().resolve(source));
        Programs jdk = new Programs(Path.of(System.getProperty("java.home"), "bin"));
        String options = "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC --source 17";
        return new Recipe.Launch(
                jdk, jdk.command("java", options, "-cp", jars + "/*", source, Integer.toString(site.port())));
    }

    /**
     * Runs a package manager of the machine.
     *
     * @param missing what to tell the user if there is none, or it fails
     * @param words its first arguments, with spaces between them
     */
    static void install(Path directory, String missing, String tool, String words, String... more) throws IOException {
        Path program = onMachine(tool).orElseThrow(() -> new MissingServerException(missing));
        try {
            run(Files.createDirectories(directory), command(program, words, more));
        } catch (IOException e) {
            throw new MissingServerException(missing + "; " + e.getMessage());
        }
    }

    /** For a program that refuses to run as root: root gives its folder to {@code nobody}, and runs it as that user. */
    static List<String> withoutRoot(List<String> command, Path folder) throws IOException {
        if (ROOT) {
            run(folder, List.of("chown", "-R", NOBODY, "."));
            command.addAll(0, List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        return command;
    }

    /** Copies a resource of this package. */
    static void copy(String resource, Path file) throws IOException {
        try (InputStream in = requireNonNull(Programs.class.getResourceAsStream(resource))) {
            Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Runs a command to its end, and gives its output. A failure carries that. */
    static String run(Path directory, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed:\n" + output);
        }
        return output;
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
