package io.dataxosgi.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/** Makes variants of a bundle, for tests of upgrades. */
public final class Jars {
    private Jars() {}

    /** Copies a bundle, with one header changed. */
    public static Path withHeader(Path bundle, Path copy, String name, UnaryOperator<String> change)
            throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Files.copy(bundle, copy))) {
            Path file = jar.getPath("META-INF/MANIFEST.MF");
            Manifest manifest;
            try (InputStream in = Files.newInputStream(file)) {
                manifest = new Manifest(in);
            }
            Attributes headers = manifest.getMainAttributes();
            headers.putValue(name, change.apply(headers.getValue(name)));
            try (OutputStream out = Files.newOutputStream(file)) {
                manifest.write(out);
            }
        }
        return copy;
    }

    /** Copies a bundle under another version. */
    public static Path withVersion(Path bundle, Path copy, String version) throws IOException {
        return withHeader(bundle, copy, "Bundle-Version", old -> version);
    }
}
