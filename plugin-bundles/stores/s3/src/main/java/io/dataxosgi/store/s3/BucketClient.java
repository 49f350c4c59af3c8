package io.dataxosgi.store.s3;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.Download;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * The objects of a bucket as files. A folder is what keys share up to a slash, and a key that ends with one is never read.
 * A store cannot rename, so it copies within itself.
 *
 * @param largestCopy the most bytes that one request copies
 */
record BucketClient(Bucket bucket, long largestCopy) implements FileStore.Client {
    /** The path of a URI starts with a slash that is no part of the key. */
    private static String key(String path) {
        return path.startsWith("/") ? path.substring(1) : path;
    }

    private static String prefix(String folder) {
        String key = key(folder);
        return key.isEmpty() || key.endsWith("/") ? key : key + "/";
    }

    private static FileEntry entry(String key, String name, long size, @Nullable String tag) {
        return new FileEntry(key.startsWith("/") ? "/" + key : key, name, FileEntry.Type.FILE, size, version(tag));
    }

    private static String version(@Nullable String tag) {
        return String.valueOf(tag).replace("\"", "");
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
        Optional<FileEntry> object = object(key);
        // This also tells a missing bucket from a missing object.
        return object.isEmpty() && holds(prefix(path)) ? Optional.of(FileEntry.folder(path)) : object;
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

    /** Visits the objects page by page, and if it is not deep only up to the next slash. */
    private void visit(String folder, String start, boolean deep, Consumer<FileEntry> visitor) throws IOException {
        String prefix = folder + start;
        bucket.call(prefix, s3 -> {
            var pages = s3.listObjectsV2Paginator(
                    list -> list.bucket(bucket.name()).prefix(prefix).delimiter(deep ? null : "/"));
            for (S3Object object : pages.contents()) {
                String key = object.key();
                if (!key.endsWith("/")) {
                    visitor.accept(entry(key, key.substring(folder.length()), object.size(), object.eTag()));
                }
            }
            return pages;
        });
    }

    private Optional<FileEntry> object(String key) throws IOException {
        try {
            var head = bucket.call(
                    key, s3 -> s3.headObject(ask -> ask.bucket(bucket.name()).key(key)));
            return Optional.of(entry(key, key, head.contentLength(), head.eTag()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Whether any key has the prefix. Unlike a {@code HEAD}, this is answered with the reason of a refusal. */
    private boolean holds(String prefix) throws IOException {
        var request = ListObjectsV2Request.builder()
                .bucket(bucket.name())
                .prefix(prefix)
                .maxKeys(1);
        return !bucket.call(prefix, s3 -> s3.listObjectsV2(request.build()))
                .contents()
                .isEmpty();
    }

    /** A format that seeks makes several downloads, which must all be of one version. */
    @Override
    public InputStream open(FileEntry file, long offset) throws IOException {
        String key = key(file.path());
        String range = offset == 0 ? null : "bytes=" + offset + "-";
        var in = bucket.call(
                key,
                s3 -> s3.getObject(get -> get.bucket(bucket.name()).key(key).range(range)));
        if (offset > 0 && !version(in.response().eTag()).equals(file.version())) {
            in.abort();
            throw new IOException(bucket.label(key) + ": it was replaced while it was read; run the job again");
        }
        return new Download(
                in, bucket.label(key), Objects.requireNonNullElse(in.response().contentLength(), 0L)) {
            /** Closing would first fetch the rest. */
            @Override
            protected void release(boolean whole) throws IOException {
                if (whole) {
                    in.close();
                } else {
                    in.abort();
                }
            }
        };
    }

    @Override
    public boolean changesInPlace() {
        return false;
    }

    @Override
    public void checkWritable(String folder) throws IOException {
        holds(prefix(folder));
    }

    @Override
    public Upload create(String path) {
        return new Upload(bucket, key(path));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        long size = object(key(from))
                .orElseThrow(() -> new NoSuchFileException(label(from)))
                .size();
        if (size <= largestCopy) {
            bucket.call(
                    key(to),
                    s3 -> s3.copyObject(copy -> copy.sourceBucket(bucket.name())
                            .sourceKey(key(from))
                            .destinationBucket(bucket.name())
                            .destinationKey(key(to))
                            .serverSideEncryption(bucket.encryption())));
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
    public void renameAll(Map<String, String> moves) throws IOException {
        Requests.sideBySide(List.copyOf(moves.keySet()), from -> rename(from, requireNonNull(moves.get(from))));
    }

    @Override
    public void deleteAll(List<String> paths) throws IOException {
        Requests.sideBySide(paths, this::delete);
    }

    @Override
    public void close() {
        bucket.close();
    }
}
