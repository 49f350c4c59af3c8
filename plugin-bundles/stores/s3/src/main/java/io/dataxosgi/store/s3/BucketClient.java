package io.dataxosgi.store.s3;

import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/**
 * The objects of a bucket as files. A folder is what keys share up to a slash, and a key that ends with one is never read.
 * A store cannot rename, so it copies within itself.
 *
 * @param largestCopy the most bytes that one request copies
 */
record BucketClient(
        Bucket bucket,
        int partSize,
        long largestCopy,
        @Nullable ServerSideEncryption encryption) implements FileStore.Client {
    /** The path of a URI starts with a slash that is no part of the key. */
    private static String key(String path) {
        return path.startsWith("/") ? path.substring(1) : path;
    }

    private static String prefix(String folder) {
        String key = key(folder);
        return key.isEmpty() || key.endsWith("/") ? key : key + "/";
    }

    private static FileEntry entry(String key, String name, long size, @Nullable String tag) {
        return new FileEntry(
                key.startsWith("/") ? "/" + key : key, name, FileEntry.Type.FILE, size, Bucket.version(tag));
    }

    @Override
    public String label(String path) {
        return bucket.label(key(path));
    }

    @Override
    public Optional<FileEntry> stat(String path) throws IOException {
        String key = key(path);
        if (key.equals(prefix(path))) {
            return Optional.of(FileEntry.folder(path));
        }
        Optional<FileEntry> object = bucket.head(key).map(head -> entry(key, key, head.contentLength(), head.eTag()));
        // This also tells a missing bucket from a missing object.
        return object.isEmpty() && bucket.holds(prefix(path)) ? Optional.of(FileEntry.folder(path)) : object;
    }

    @Override
    public List<FileEntry> list(String folder) throws IOException {
        List<FileEntry> entries = new ArrayList<>();
        visit(prefix(folder), "", false, entries::add);
        return entries;
    }

    @Override
    public void search(String folder, String prefix, Consumer<FileEntry> visitor) throws IOException {
        visit(prefix(folder), prefix, true, visitor);
    }

    private void visit(String folder, String start, boolean deep, Consumer<FileEntry> visitor) throws IOException {
        bucket.list(folder + start, deep, object -> {
            if (!object.key().endsWith("/")) {
                visitor.accept(
                        entry(object.key(), object.key().substring(folder.length()), object.size(), object.eTag()));
            }
        });
    }

    @Override
    public InputStream open(FileEntry file, long offset) throws IOException {
        return bucket.download(key(file.path()), file.version(), offset);
    }

    @Override
    public boolean changesInPlace() {
        return false;
    }

    @Override
    public void checkWritable(String folder) throws IOException {
        bucket.holds(prefix(folder));
    }

    @Override
    public Upload create(String path) {
        return new Upload(bucket, key(path), partSize, encryption);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        long size = bucket.head(key(from))
                .orElseThrow(() -> new NoSuchFileException(label(from)))
                .contentLength();
        if (size <= largestCopy) {
            bucket.call(
                    key(to),
                    s3 -> s3.copyObject(copy -> copy.sourceBucket(bucket.name())
                            .sourceKey(key(from))
                            .destinationBucket(bucket.name())
                            .destinationKey(key(to))
                            .serverSideEncryption(encryption)));
        } else {
            try (Upload copy = create(to)) {
                for (long start = 0; start < size; start += largestCopy) {
                    copy.copyPart(key(from), start, Math.min(size, start + largestCopy));
                }
                copy.seal();
            }
        }
        delete(from);
    }

    @Override
    public void delete(String path) throws IOException {
        bucket.call(
                key(path),
                s3 -> s3.deleteObject(delete -> delete.bucket(bucket.name()).key(key(path))));
    }

    @Override
    public void close() {
        bucket.close();
    }
}
