package io.dataxosgi.store.s3;

import io.dataxosgi.spi.file.FileStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** An object on its way up: in one request if it is small, and otherwise in parts that are discarded unless it is sealed. */
final class Upload implements FileStore.Draft {
    private static final int MOST_PARTS = 10_000;

    private final Bucket bucket;
    private final String key;
    private final int partSize;
    private final @Nullable ServerSideEncryption encryption;
    private final List<CompletedPart> parts = new ArrayList<>();
    private byte[] buffer = new byte[1 << 16];
    private int size;
    private @Nullable String uploadId;

    Upload(Bucket bucket, String key, int partSize, @Nullable ServerSideEncryption encryption) {
        this.bucket = bucket;
        this.key = key;
        this.partSize = partSize;
        this.encryption = encryption;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            if (size == partSize) {
                sendPart();
            } else if (size == buffer.length) {
                buffer = Arrays.copyOf(buffer, (int) Math.min(4L * size, partSize));
            }
            int count = Math.min(length - done, buffer.length - size);
            System.arraycopy(bytes, offset + done, buffer, size, count);
            size += count;
            done += count;
        }
    }

    /** Has the store add a range of another object as the next part. */
    void copyPart(String from, long start, long end) throws IOException {
        String id = begin();
        int number = parts.size() + 1;
        String tag = bucket.call(
                key,
                s3 -> s3.uploadPartCopy(copy -> copy.sourceBucket(bucket.name())
                                .sourceKey(from)
                                .copySourceRange("bytes=" + start + "-" + (end - 1))
                                .destinationBucket(bucket.name())
                                .destinationKey(key)
                                .uploadId(id)
                                .partNumber(number))
                        .copyPartResult()
                        .eTag());
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
    }

    @Override
    public void seal() throws IOException {
        if (uploadId == null) {
            bucket.call(
                    key,
                    s3 -> s3.putObject(
                            put -> put.bucket(bucket.name())
                                    .key(key)
                                    .contentMD5(digest())
                                    .serverSideEncryption(encryption),
                            body()));
            return;
        }
        if (size > 0) {
            sendPart();
        }
        bucket.call(
                key,
                s3 -> s3.completeMultipartUpload(end -> end.bucket(bucket.name())
                        .key(key)
                        .uploadId(uploadId)
                        .multipartUpload(upload -> upload.parts(parts))));
        uploadId = null;
    }

    @Override
    public void close() {
        if (uploadId != null) {
            bucket.abort(key, uploadId);
            uploadId = null;
        }
    }

    private String begin() throws IOException {
        if (uploadId == null) {
            uploadId = bucket.call(
                            key,
                            s3 -> s3.createMultipartUpload(start ->
                                    start.bucket(bucket.name()).key(key).serverSideEncryption(encryption)))
                    .uploadId();
        }
        if (parts.size() == MOST_PARTS) {
            throw new IOException(
                    "an object has at most " + MOST_PARTS + " parts; raise blockSizeInMB, or use more channels");
        }
        return uploadId;
    }

    private void sendPart() throws IOException {
        String id = begin();
        int number = parts.size() + 1;
        String tag = bucket.call(
                        key,
                        s3 -> s3.uploadPart(
                                part -> part.bucket(bucket.name())
                                        .key(key)
                                        .uploadId(id)
                                        .partNumber(number)
                                        .contentMD5(digest()),
                                body()))
                .eTag();
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        size = 0;
    }

    /** The factories that take bytes would copy them. */
    private RequestBody body() {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(buffer, 0, size), size, "application/octet-stream");
    }

    /** The one checksum by which every store refuses a damaged body. */
    private String digest() {
        try {
            MessageDigest md5 = MessageDigest.getInstance("MD5");
            md5.update(buffer, 0, size);
            return Base64.getEncoder().encodeToString(md5.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has MD5", e);
        }
    }
}
