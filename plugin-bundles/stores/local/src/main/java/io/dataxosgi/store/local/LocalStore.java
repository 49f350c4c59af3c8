package io.dataxosgi.store.local;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The machine's own files. An entry's path is its URI, which unlike a path's text keeps a name that the locale cannot spell. */
@Component(service = FileStore.class)
@DataxPlugin("file")
public final class LocalStore implements FileStore {
    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Files on local disks.");
    }

    @Override
    public Client client(String authority, Config config, Context context) {
        if (!authority.isEmpty()) {
            throw new JobException("file://" + authority + " names a host; write a local path as file:///folder/name");
        }
        return new LocalClient(context);
    }

    private record LocalClient(Context context) implements Client {
        private Path at(String path) {
            return path.startsWith("file:///") ? Path.of(URI.create(path)) : context.resolve(path);
        }

        @Override
        public String label(String path) {
            return at(path).toString();
        }

        @Override
        public Optional<FileEntry> stat(String path) throws IOException {
            try {
                return Optional.of(describe(at(path)));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            }
        }

        private static FileEntry describe(Path file, LinkOption... options) throws IOException {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class, options);
            FileEntry.Type type = found.isDirectory()
                    ? FileEntry.Type.FOLDER
                    : found.isOther() ? FileEntry.Type.PIPE : FileEntry.Type.FILE;
            return entry(file, type, found.size(), found.lastModifiedTime().toString());
        }

        @Override
        public List<FileEntry> list(String folder) throws IOException {
            List<FileEntry> entries = new ArrayList<>();
            try (DirectoryStream<Path> files = Files.newDirectoryStream(at(folder))) {
                for (Path file : files) {
                    entries.add(entry(file, FileEntry.Type.UNKNOWN, 0, ""));
                }
            } catch (NoSuchFileException e) {
                return List.of();
            }
            return entries;
        }

        private static FileEntry entry(Path file, FileEntry.Type type, long size, String version) {
            return new FileEntry(file.toUri().toString(), String.valueOf(file.getFileName()), type, size, version);
        }

        /** A link that leads nowhere passes for a file, and so fails only a job whose pattern it matches. */
        @Override
        public FileEntry complete(FileEntry listed) throws IOException {
            try {
                return describe(at(listed.path()));
            } catch (AccessDeniedException e) {
                // It may lead to a folder of rows.
                throw e;
            } catch (FileSystemException e) {
                return describe(at(listed.path()), LinkOption.NOFOLLOW_LINKS);
            }
        }

        @Override
        public String realPath(FileEntry entry) throws IOException {
            return entry.type() == FileEntry.Type.PIPE
                    ? entry.path()
                    : at(entry.path()).toRealPath().toUri().toString();
        }

        /** A pipe cannot seek, not even to its start. */
        @Override
        public InputStream open(FileEntry file, long offset) throws IOException {
            InputStream in = offset == 0
                    ? Files.newInputStream(at(file.path()))
                    : Channels.newInputStream(FileChannel.open(at(file.path())).position(offset));
            Context.Registration cancel = context.onCancel(in);
            return new FilterInputStream(in) {
                @Override
                public void close() throws IOException {
                    cancel.close();
                    super.close();
                }
            };
        }

        @Override
        public int filesToProbe() {
            return Integer.MAX_VALUE;
        }

        @Override
        public void checkWritable(String folder) throws IOException {
            Path existing = at(folder);
            while (!Files.exists(existing) && existing.getParent() != null) {
                existing = existing.getParent();
            }
            if (!Files.isDirectory(existing)) {
                throw new NotDirectoryException(existing.toString());
            }
            if (!Files.isWritable(existing)) {
                throw new AccessDeniedException(existing.toString());
            }
        }

        @Override
        public void createFolder(String folder) throws IOException {
            Files.createDirectories(at(folder));
        }

        @Override
        public Draft create(String path) throws IOException {
            return new LocalDraft(FileChannel.open(at(path), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
        }

        @Override
        public boolean reopens() {
            return true;
        }

        @Override
        public Draft reopen(String path, long length) throws IOException {
            FileChannel channel = FileChannel.open(at(path), StandardOpenOption.WRITE);
            try {
                return new LocalDraft(channel.truncate(length).position(length));
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        }

        @Override
        public void rename(String from, String to) throws IOException {
            Files.move(at(from), at(to), StandardCopyOption.ATOMIC_MOVE);
        }

        @Override
        public void delete(String path) throws IOException {
            if (!Files.isDirectory(at(path), LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(at(path));
            }
        }

        @Override
        public void deleteFolder(String folder) {
            try {
                if (Files.isDirectory(at(folder), LinkOption.NOFOLLOW_LINKS)) {
                    Files.delete(at(folder));
                }
            } catch (IOException e) {
                context.logger().log(Level.TRACE, "The folder " + label(folder) + " stays");
            }
        }

        /** Without this, a power cut could keep the removal of the old files and lose the renaming of the new. */
        @Override
        public void force(String folder) {
            try (FileChannel channel = FileChannel.open(at(folder))) {
                channel.force(true);
            } catch (IOException e) {
                context.logger().log(Level.DEBUG, "The file system cannot force the folder " + label(folder), e);
            }
        }
    }
}
