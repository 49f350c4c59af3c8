package io.dataxosgi.store.hdfs;

import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** The files of one of Hadoop's file systems. Hive passes over the staged ones, as their names start with a dot. */
record HdfsClient(HadoopConnection hadoop) implements FileStore.Client {
    /** Unlike Hadoop's parser, this takes a colon in a name for no scheme. */
    private static Path at(String absolute) {
        return new Path(null, null, absolute);
    }

    private static FileEntry entry(FileStatus status) {
        String path = status.getPath().toUri().getPath();
        return status.isDirectory()
                ? FileEntry.folder(path)
                : FileEntry.file(
                        path,
                        status.getLen(),
                        Instant.ofEpochMilli(status.getModificationTime()).toString());
    }

    @Override
    public String label(String path) {
        return hadoop.label(path);
    }

    @Override
    public Optional<FileEntry> stat(String path) throws IOException {
        try {
            return Optional.of(entry(hadoop.call(path, files -> files.getFileStatus(at(path)))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public List<FileEntry> list(String folder) throws IOException {
        try {
            return Stream.of(hadoop.call(folder, files -> files.listStatus(at(folder))))
                    .map(HdfsClient::entry)
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public InputStream open(FileEntry file, long offset) throws IOException {
        FSDataInputStream in = hadoop.call(file.path(), files -> files.open(at(file.path())));
        try {
            hadoop.run(file.path(), files -> in.seek(offset));
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] target, int start, int length) throws IOException {
                return hadoop.call(file.path(), files -> in.read(target, start, length));
            }
        };
    }

    @Override
    public int filesToProbe() {
        return 100;
    }

    /** Other file systems only guess, from the permissions and the process's own user. */
    @Override
    public void checkWritable(String folder) throws IOException {
        hadoop.run(folder, files -> {
            if (files instanceof DistributedFileSystem && files.exists(at(folder))) {
                files.access(at(folder), FsAction.WRITE);
            }
        });
    }

    @Override
    public void createFolder(String folder) throws IOException {
        if (stat(folder).isEmpty()) {
            hadoop.run(folder, files -> files.mkdirs(at(folder)));
        }
    }

    @Override
    public FileStore.Draft create(String path) throws IOException {
        FSDataOutputStream out = hadoop.call(path, files -> files.create(at(path), false));
        boolean abortedWithClient = hadoop.call(path, files -> files instanceof DistributedFileSystem);
        return new FileStore.Draft() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                hadoop.run(path, files -> out.write(bytes, offset, length));
            }

            @Override
            public void seal() throws IOException {
                hadoop.run(path, files -> {
                    out.hsync();
                    out.close();
                });
            }

            @Override
            public void close() throws IOException {
                if (!abortedWithClient) {
                    out.close();
                }
            }
        };
    }

    @Override
    public void rename(String from, String to) throws IOException {
        hadoop.run(to, files -> {
            if (files instanceof DistributedFileSystem hdfs) {
                hdfs.rename(at(from), at(to), Options.Rename.OVERWRITE);
            } else if ((files.exists(at(to)) && !files.delete(at(to), false)) || !files.rename(at(from), at(to))) {
                throw new IOException("the file system refuses to rename " + at(from).getName());
            }
        });
    }

    @Override
    public void delete(String path) throws IOException {
        if (stat(path).filter(entry -> !entry.isFolder()).isPresent()) {
            hadoop.run(path, files -> files.delete(at(path), false));
        }
    }

    @Override
    public void deleteFolder(String folder) throws IOException {
        if (list(folder).isEmpty()) {
            hadoop.run(folder, files -> files.delete(at(folder), false));
        }
    }

    @Override
    public void close() throws IOException {
        hadoop.close();
    }
}
