package io.dataxosgi.store.s3;

import io.dataxosgi.spi.file.FileStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartCopyRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.utils.Md5Utils;

/** An object on its way up: in one request if it is small, and otherwise in parts that are discarded unless it is sealed. */
final class Upload implements FileStore.Draft {
    private static final int MOST_PARTS = 10_000;

    private final Bucket bucket;
    private final String key;
    private final int partSize;
    private final List<CompletedPart> parts = new ArrayList<>();
    private byte[] buffer;
    private int size;
    private @Nullable String uploadId;

    Upload(Bucket bucket, String key) {
        this.bucket = bucket;
        this.key = key;
        this.partSize = bucket.partSize();
        this.buffer = bucket.spare.length > 0 ? bucket.spare : new byte[1 << 16];
        bucket.spare = new byte[0];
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
        int number = nextPart();
        var request = UploadPartCopyRequest.builder()
                .sourceBucket(bucket.name())
                .sourceKey(from)
                .copySourceRange("bytes=" + start + "-" + (end - 1))
                .destinationBucket(bucket.name())
                .destinationKey(key)
                .uploadId(uploadId)
                .partNumber(number);
        var copied = bucket.call(key, s3 -> s3.uploadPartCopy(request.build()));
        addPart(number, copied.copyPartResult().eTag());
    }

    @Override
    public void seal() throws IOException {
        if (uploadId == null) {
            var request = PutObjectRequest.builder()
                    .bucket(bucket.name())
                    .key(key)
                    .contentMD5(digest())
                    .serverSideEncryption(bucket.encryption());
            bucket.call(key, s3 -> s3.putObject(request.build(), body()));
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
        bucket.spare = buffer;
        if (uploadId != null) {
            bucket.abort(key, uploadId);
            uploadId = null;
        }
    }

    /** Begins the upload if need be, and returns the number of its next part. */
    private int nextPart() throws IOException {
        if (uploadId == null) {
            var request = CreateMultipartUploadRequest.builder()
                    .bucket(bucket.name())
                    .key(key)
                    .serverSideEncryption(bucket.encryption());
            uploadId = bucket.call(key, s3 -> s3.createMultipartUpload(request.build()))
                    .uploadId();
        }
        if (parts.size() == MOST_PARTS) {
            throw new IOException(
                    "an object has at most " + MOST_PARTS + " parts; raise blockSizeInMB, or use more channels");
        }
        return parts.size() + 1;
    }

    private void addPart(int number, String tag) {
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
    }

    private void sendPart() throws IOException {
        int number = nextPart();
        var request = UploadPartRequest.builder()
                .bucket(bucket.name())
                .key(key)
                .uploadId(uploadId)
                .partNumber(number)
                .contentMD5(digest());
        addPart(
                number,
                bucket.call(key, s3 -> s3.uploadPart(request.build(), body())).eTag());
        size = 0;
    }

    /** The factories that take bytes would copy them. */
    private RequestBody body() {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(buffer, 0, size), size, "application/octet-stream");
    }

    /** The one checksum by which every store refuses a damaged body. */
    private String digest() throws IOException {
        return Md5Utils.md5AsBase64(new ByteArrayInputStream(buffer, 0, size));
    }
}
