package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
    void theFirstStartDoesNotWaitForTheArchiveThatLaterOnesTake() throws Exception {
        assertThat(flags()).doesNotContain(SHARED);

        awaitArchives(1);
        assertThat(flags()).contains(SHARED);
    }

    @Test
    void anInterruptedPreparationIsMadeUpForByTheNextStart() throws Exception {
        // Like a terminal, timeout passes a signal to the whole process group.
        try (Running first = installation
                .program("timeout", "1h", installation.resolve("bin/datax").toString(), "prepare")
                .with("XDG_CACHE_HOME", folder)
                .start()) {
            await().atMost(Running.PATIENCE).until(() -> !names().isEmpty());
            first.signal("TERM").finish();
            await().atMost(Running.PATIENCE).until(() -> entries().isEmpty() || names().contains("sum"));
        }

        flags();
        awaitArchives(1);
        assertThat(flags()).contains(SHARED);
    }

    @Test
    void whatAKilledFirstStartLeftIsClearedAway() throws Exception {
        prepare().expect(0);
        Path entry = entries().get(0);
        Files.delete(entry.resolve("sum"));
        Path work = Files.createDirectory(entry.resolve("home"));
        assertThat(flags()).as("while another start may be at work").doesNotContain(SHARED);
        assertThat(work).isEmptyDirectory();

        Files.setLastModifiedTime(work, FileTime.fromMillis(0));
        flags();
        awaitArchives(1);
        assertThat(flags()).contains(SHARED);
    }

    @Test
    void aChangedJarOfTheSameSizeAndTimeGetsANewArchive() throws Exception {
        prepare().expect(0);
        Path jar = installation.resolve("lib/felix/bundles/datax-engine.jar");
        FileTime time = Files.getLastModifiedTime(jar);
        byte[] bytes = Files.readAllBytes(jar);
        bytes[10] ^= 1; // The time of its first entry, so that it stays a jar.
        Files.setLastModifiedTime(Files.write(jar, bytes), time);

        assertThat(flags()).doesNotContain(SHARED);
        awaitArchives(2);
        assertThat(flags()).contains(SHARED);
    }

    @Test
    void aCacheThatOthersMayWriteToIsNotUsed() throws Exception {
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwx---"));

        assertThat(flags()).doesNotContain(SHARED);
        assertThat(prepare().expect(1).err()).contains("XDG_CACHE_HOME");
        assertThat(cache).isEmptyDirectory();
    }

    private Result prepare() throws Exception {
        return installation
                .bin("datax", "prepare")
                .with("XDG_CACHE_HOME", folder)
                .run();
    }

    /** Waits until that many are finished, and nothing else is left. */
    private void awaitArchives(int count) {
        await().atMost(Running.PATIENCE)
                .until(() -> names().size() == 2 * count && Collections.frequency(names(), "sum") == count);
    }

    private String flags() throws Exception {
        return installation
                .bin("datax", "-J-XX:+PrintCommandLineFlags", "--version")
                .with("XDG_CACHE_HOME", folder)
                .run()
                .expect(0)
                .out();
    }

    private List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        for (Path entry : entries()) {
            names.addAll(List.of(Objects.requireNonNullElse(entry.toFile().list(), new String[0])));
        }
        return names;
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(cache)) {
            return entries.toList();
        }
    }
}
