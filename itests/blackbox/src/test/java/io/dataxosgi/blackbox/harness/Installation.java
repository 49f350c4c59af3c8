package io.dataxosgi.blackbox.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The distribution's archive, unpacked; by default into a folder with spaces in its name. */
public final class Installation {
    private final Path root;
    private final String name;

    /** Unpacks below {@code root}, which also takes the state and the temporary files. */
    public Installation(Path root) throws IOException, InterruptedException {
        this(root, "datax osgi 1");
    }

    public Installation(Path root, String name) throws IOException, InterruptedException {
        this.root = root;
        this.name = name;
        Files.createDirectories(home());
        Files.createDirectories(temporaryFolder());
        program("tar", "-xzf", System.getProperty("archive"), "--strip-components=1")
                .in(home())
                .run()
                .expect(0);
    }

    public Path home() {
        return root.resolve(name);
    }

    Path state() {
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
        return new Launch(
                        root,
                        Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
                .with("DATAX_STATE", state())
                .with("TMPDIR", temporaryFolder());
    }
}
