package io.dataxosgi.blackbox.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The distribution's archive, unpacked; by default into a folder with spaces in its name. */
public final class Installation {
    /** Unpacking takes seconds and copying does not, so each archive is unpacked once. */
    private static final Map<String, Path> UNPACKED = new HashMap<>();

    private final Path root;
    private final String name;
    private boolean sharesClasses;

    /** Unpacks below {@code root}, which also takes the state and the temporary files. */
    public Installation(Path root) throws IOException, InterruptedException {
        this(root, "datax osgi 1");
    }

    public Installation(Path root, String name) throws IOException, InterruptedException {
        this(root, name, "archive");
    }

    private Installation(Path root, String name, String archiveProperty) throws IOException, InterruptedException {
        this.root = root;
        this.name = name;
        Files.createDirectories(home());
        Files.createDirectories(temporaryFolder());
        program("cp", "-a", unpacked(archiveProperty) + "/.", home().toString())
                .run()
                .expect(0);
    }

    /** Likewise from the small archive. */
    public static Installation small(Path root) throws IOException, InterruptedException {
        return new Installation(root, "datax small", "small.archive");
    }

    private Path unpacked(String archiveProperty) throws IOException, InterruptedException {
        if (!UNPACKED.containsKey(archiveProperty)) {
            Path folder = Path.of("target/unpacked", archiveProperty).toAbsolutePath();
            program("rm", "-rf", folder.toString()).run().expect(0);
            program("tar", "-xzf", System.getProperty(archiveProperty), "--strip-components=1")
                    .in(Files.createDirectories(folder))
                    .run()
                    .expect(0);
            UNPACKED.put(archiveProperty, folder);
        }
        return UNPACKED.get(archiveProperty);
    }

    /** Gives {@code bin/datax} a cache for its archive of classes, as a user has. That pays after some ten starts. */
    public Installation sharingClasses() throws IOException, InterruptedException {
        sharesClasses = true;
        bin("datax", "prepare").run().expect(0);
        return this;
    }

    public Path home() {
        return root.resolve(name);
    }

    public Path state() {
        return root.resolve("state");
    }

    public Path temporaryFolder() {
        return root.resolve("temporary files");
    }

    public Path resolve(String path) {
        return home().resolve(path);
    }

    public Launch bin(String script, String... arguments) {
        return program(resolve("bin/" + script).toString(), arguments);
    }

    public Launch program(String program, String... arguments) {
        Launch launch = new Launch(
                        root,
                        Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
                .with("DATAX_STATE", state())
                .with("TMPDIR", temporaryFolder());
        return sharesClasses ? launch.with("XDG_CACHE_HOME", root.resolve("cache")) : launch;
    }
}
