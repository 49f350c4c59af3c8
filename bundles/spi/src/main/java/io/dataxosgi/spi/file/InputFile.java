package io.dataxosgi.spi.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A file for a format to read, in whichever store. */
public final class InputFile {
    private final FileStore.Client store;
    private final FileEntry entry;
    private final long end;

    public InputFile(FileStore.Client store, FileEntry entry) {
        this(store, entry, Long.MAX_VALUE);
    }

    private InputFile(FileStore.Client store, FileEntry entry, long end) {
        this.store = store;
        this.entry = entry;
        this.end = end;
    }

    /** The file as it was at a length. What it has gained since is left for a later load. */
    public InputFile upTo(long length) {
        return new InputFile(store, entry, length);
    }

    /** By which its store finds it again. */
    public String path() {
        return entry.path();
    }

    /** Its name in messages. */
    public String label() {
        return store.label(entry.path());
    }

    public long size() {
        return end == Long.MAX_VALUE ? entry.size() : end;
    }

    /** Changes when the file does, and starts with its whole size; empty for a pipe. */
    public String stamp() {
        return isPipe() ? "" : entry.size() + " " + entry.version();
    }

    /** Whether it gives its bytes only once. */
    public boolean isPipe() {
        return entry.type() == FileEntry.Type.PIPE;
    }

    /** The bytes from an offset on. */
    public Bytes open(long offset) throws IOException {
        return new Bytes(offset);
    }

    /** A stream that can seek. It has no buffer, and a far seek starts another transfer. */
    public final class Bytes extends BulkInputStream {
        /** To read past so many bytes is quicker than to ask a server again. */
        private static final int NEAR = 1 << 18;

        private InputStream in;
        private long reached;
        private long position;

        private Bytes(long offset) throws IOException {
            in = store.open(entry, offset);
            reached = offset;
            position = offset;
        }

        public long position() {
            return position;
        }

        public void seek(long offset) {
            position = offset;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (position >= (position == reached ? end : size())) {
                return -1;
            }
            if (position < reached || position - reached > NEAR) {
                close();
                in = store.open(entry, position);
            } else {
                in.skipNBytes(position - reached);
            }
            int count = in.read(target, offset, (int) Math.min(length, end - position));
            if (count < 0 && end < Long.MAX_VALUE) {
                throw new EOFException("the file has become shorter; run the job again once it is complete");
            }
            position += Math.max(0, count);
            reached = position;
            return count;
        }

        /** The store's stream is closed once, however often this is called. */
        @Override
        public void close() throws IOException {
            try (InputStream closed = in) {
                in = InputStream.nullInputStream();
                in.close();
            }
        }
    }
}
