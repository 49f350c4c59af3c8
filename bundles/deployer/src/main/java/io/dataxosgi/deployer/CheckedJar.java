package io.dataxosgi.deployer;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.ZipInputStream;

/** A private copy of a jar, checked to be whole. Whatever happens to the jar next, this is what gets installed. */
record CheckedJar(Path content, String sha256, JarManifest offer) implements AutoCloseable {
    static CheckedJar take(Path jar, Path scratch) throws DeployException {
        try {
            String sha256 = copy(jar, scratch);
            JarManifest offer = JarManifest.read(jar, scratch);
            checkEntries(scratch);
            return new CheckedJar(scratch, sha256, offer);
        } catch (IOException | IllegalArgumentException e) {
            throw DeployException.unreadable(jar, e);
        }
    }

    private static String copy(Path jar, Path target) throws IOException {
        try (DigestInputStream in =
                        new DigestInputStream(Files.newInputStream(jar), MessageDigest.getInstance("SHA-256"));
                OutputStream out = Files.newOutputStream(target)) {
            in.transferTo(out);
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    /** Unlike the framework, this stream compares each entry with its CRC. */
    private static void checkEntries(Path jar) throws IOException {
        try (ZipInputStream entries = new ZipInputStream(new BufferedInputStream(Files.newInputStream(jar)))) {
            while (entries.getNextEntry() != null) {
                entries.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    @Override
    public void close() throws IOException {
        Files.delete(content);
    }
}
