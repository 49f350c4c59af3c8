package io.dataxosgi.deployer;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The folder that holds the plugins' jars. */
record DeployFolder(Path path) {
    /** What shows that a file has changed, short of reading it. */
    record Stamp(long size, FileTime modified, @Nullable Object identity) {}

    /** The jars, in the order of their names. Hidden files, which copying tools leave behind, do not count. */
    Map<Path, Stamp> jars() throws IOException {
        Map<Path, Stamp> jars = new TreeMap<>();
        if (!Files.isDirectory(path)) {
            return jars;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path, "[!.]*.jar")) {
            for (Path file : files) {
                stamp(file).ifPresent(stamp -> jars.put(file, stamp));
            }
        }
        return jars;
    }

    private static Optional<Stamp> stamp(Path file) {
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class))
                    .filter(BasicFileAttributes::isRegularFile)
                    .map(found -> new Stamp(found.size(), found.lastModifiedTime(), found.fileKey()));
        } catch (IOException e) {
            // It was just deleted, or is a link that leads nowhere.
            return Optional.empty();
        }
    }
}
