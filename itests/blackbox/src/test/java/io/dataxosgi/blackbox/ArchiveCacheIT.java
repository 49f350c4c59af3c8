package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code bin/datax} takes an archive of classes from the user's cache, and when it makes another. */
class ArchiveCacheIT {
    private static final String SHARED = "-XX:SharedArchiveFile=";

    @TempDir
    Path folder;

    private Installation installation;
    private Path cache;

    @BeforeEach
    void install() throws Exception {
        installation = new Installation(folder, "plain");
        cache = Files.createDirectory(folder.resolve("datax"));
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void anInterruptedFirstStartIsMadeUpForByTheNext() throws Exception {
        // Like a terminal, timeout passes a signal to the whole process group.
        try (Running first = installation
                .program("timeout", "1h", installation.resolve("bin/datax").toString(), "--version")
                .with("XDG_CACHE_HOME", folder)
                .start()) {
            await().atMost(Running.PATIENCE).until(() -> anyHolds("home") || anyHolds("sum"));
            first.signal("TERM").finish();
            await().atMost(Running.PATIENCE).until(() -> entries().isEmpty() || anyHolds("sum"));
        }

        assertThat(flags()).contains(SHARED);
    }

    @Test
    void whatAKilledFirstStartLeftIsClearedAway() throws Exception {
        flags();
        Path entry = entries().get(0);
        Files.delete(entry.resolve("sum"));
        Path work = Files.createDirectory(entry.resolve("home"));
        assertThat(flags()).as("while another start may be at work").doesNotContain(SHARED);

        Files.setLastModifiedTime(work, FileTime.fromMillis(0));
        assertThat(flags()).contains(SHARED);
    }

    @Test
    void aChangedJarOfTheSameSizeAndTimeGetsANewArchive() throws Exception {
        flags();
        Path jar = installation.resolve("lib/felix/bundles/datax-engine.jar");
        FileTime time = Files.getLastModifiedTime(jar);
        byte[] bytes = Files.readAllBytes(jar);
        bytes[10] ^= 1; // The time of its first entry, so that it stays a jar.
        Files.setLastModifiedTime(Files.write(jar, bytes), time);

        assertThat(flags()).contains(SHARED);
        assertThat(entries()).hasSize(2);
    }

    @Test
    void aCacheThatOthersMayWriteToIsNotUsed() throws Exception {
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwx---"));

        assertThat(flags()).doesNotContain(SHARED);
        assertThat(cache).isEmptyDirectory();
    }

    private String flags() throws Exception {
        return installation
                .bin("datax", "-J-XX:+PrintCommandLineFlags", "--version")
                .with("XDG_CACHE_HOME", folder)
                .run()
                .expect(0)
                .out();
    }

    private boolean anyHolds(String name) throws IOException {
        return entries().stream().anyMatch(entry -> Files.exists(entry.resolve(name)));
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(cache)) {
            return entries.toList();
        }
    }
}
