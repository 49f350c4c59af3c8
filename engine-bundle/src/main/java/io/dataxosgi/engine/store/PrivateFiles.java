package io.dataxosgi.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.JobException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/** Writes in the state folder. It holds rows, so only its owner may read it. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Creates or empties a file, and the folders above it. Unlike a channel, the stream survives an interrupt. */
    public static FileOutputStream create(Path file) throws IOException {
        createFolders(requireNonNull(file.getParent()));
        Files.deleteIfExists(file);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        return new FileOutputStream(file.toFile());
    }

    public static Path createFolders(Path folder) throws IOException {
        return Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Replaces a file in one step, which others may be doing too. A power cut may undo that, or leave the file empty. */
    public static void replace(Path file, String text) throws IOException {
        Path draft = Path.of(file + "." + ThreadLocalRandom.current().nextInt() + ".tmp");
        try {
            try (OutputStream out = create(draft)) {
                out.write(text.getBytes(UTF_8));
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** Locks a file unless somebody has, in this process or another. The channel is closed if that fails. */
    public static boolean tryLock(FileChannel channel, long size, boolean shared) throws IOException {
        boolean held = false;
        try {
            held = channel.tryLock(0, size, shared) != null;
            return held;
        } catch (OverlappingFileLockException e) {
            return false;
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }

    /** Replaces a file in one step that survives a power cut. */
    public static void replaceDurably(Path file, Content content) throws IOException {
        Path next = Path.of(file + ".next");
        try (FileOutputStream out = create(next)) {
            content.writeTo(out);
            out.getFD().sync();
        }
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        syncFolder(requireNonNull(file.getParent()));
    }

    /** What a file is to hold. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Makes the names in a folder survive a power cut. */
    public static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    /** Deletes a folder of files, if there is one. */
    public static void deleteFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    /** A failure to keep something in the state folder, as the user is told it. */
    public static JobException failure(String what, Path place, IOException cause) {
        return new JobException(
                "cannot keep " + what + " in " + place + " (" + cause
                        + "); make room, or set DATAX_STATE to a writable folder",
                cause);
    }
}
