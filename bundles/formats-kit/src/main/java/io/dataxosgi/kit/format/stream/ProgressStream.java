package io.dataxosgi.kit.format.stream;

import io.dataxosgi.spi.file.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Tells how many bytes of a file have been read, before any unpacking or decoding. It does not close the file. */
final class ProgressStream extends BulkInputStream {
    private final InputStream in;
    private final LongConsumer listener;
    private long total;

    ProgressStream(InputStream in, LongConsumer listener) {
        this.in = in;
        this.listener = listener;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        total += Math.max(count, 0);
        listener.accept(total);
        return count;
    }
}
