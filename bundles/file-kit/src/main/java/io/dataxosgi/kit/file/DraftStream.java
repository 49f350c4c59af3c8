package io.dataxosgi.kit.file;

import io.dataxosgi.spi.file.FileStore;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Buffers and counts a draft's bytes. Closing it only flushes, as the file stays open for its seal and its next part. */
public final class DraftStream extends BufferedOutputStream {
    private static final int BUFFER_SIZE = 1 << 16;

    private final Counter counter;

    public DraftStream(FileStore.Draft draft, long length) {
        this(new Counter(draft, length));
    }

    private DraftStream(Counter counter) {
        super(counter, BUFFER_SIZE);
        this.counter = counter;
    }

    /** The bytes so far. */
    public long length() {
        return counter.total + count;
    }

    /** Returns the length of the file. */
    public long seal() throws IOException {
        flush();
        counter.draft.seal();
        return counter.total;
    }

    @Override
    public void close() throws IOException {
        flush();
    }

    private static final class Counter extends OutputStream {
        private final FileStore.Draft draft;
        private long total;

        Counter(FileStore.Draft draft, long total) {
            this.draft = draft;
            this.total = total;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            draft.write(bytes, offset, length);
            total += length;
        }
    }
}
