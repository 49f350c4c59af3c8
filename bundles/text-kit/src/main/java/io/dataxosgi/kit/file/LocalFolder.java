package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A folder of the machine's own. */
public final class LocalFolder implements Folder {
    public static final Parameter<String> PATH = Parameter.text(
                    "path", "The folder to write to. It is created if missing.")
            .location()
            .required();

    private final Path folder;
    private final Context context;

    public LocalFolder(Path folder, Context context) {
        this.folder = folder;
        this.context = context;
    }

    @Override
    public String label() {
        return folder.toString();
    }

    @Override
    public void check() throws IOException {
        Path existing = folder;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing)) {
            throw FileFaults.notAFolder(existing.toString());
        }
        if (!Files.isWritable(existing)) {
            throw new AccessDeniedException(existing.toString());
        }
    }

    @Override
    public void create() throws IOException {
        Files.createDirectories(folder);
    }

    @Override
    public List<String> list() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    @Override
    public OptionalLong size(String name) throws IOException {
        Path file = folder.resolve(name);
        return Files.exists(file) ? OptionalLong.of(Files.size(file)) : OptionalLong.empty();
    }

    @Override
    public InputStream open(String name) throws IOException {
        return Files.newInputStream(folder.resolve(name));
    }

    @Override
    public Draft draft(String name) throws IOException {
        return new LocalDraft(
                FileChannel.open(folder.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    @Override
    public boolean reopens() {
        return true;
    }

    @Override
    public Draft reopen(String name, long length) throws IOException {
        FileChannel channel = FileChannel.open(folder.resolve(name), StandardOpenOption.WRITE);
        try {
            return new LocalDraft(channel.truncate(length).position(length));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        if (!Files.isDirectory(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
            Files.deleteIfExists(folder.resolve(name));
        }
    }

    /** Without this, a power cut could keep the removal of the old files and lose the renaming of the new. */
    @Override
    public void force() {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            context.logger().log(Level.DEBUG, "The file system cannot force the folder " + folder, e);
        }
    }

    private record LocalDraft(FileChannel channel) implements Draft {
        /** The channel copies through a native buffer as large as the write, which its thread then keeps. */
        private static final int LARGEST_WRITE = 1 << 20;

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            int done = 0;
            while (done < length) {
                done += channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(LARGEST_WRITE, length - done)));
            }
        }

        @Override
        public void seal() throws IOException {
            channel.force(true);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
