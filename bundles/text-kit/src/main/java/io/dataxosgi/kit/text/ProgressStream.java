package io.dataxosgi.kit.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Tells how many bytes of a file have been read, before any unpacking or decoding. It does not close the file. */
final class ProgressStream extends InputStream {
    private final InputStream in;
    private final LongConsumer listener;
    private long total;

    ProgressStream(InputStream in, LongConsumer listener) {
        this.in = in;
        this.listener = listener;
    }

    @Override
    public int read() throws IOException {
        int value = in.read();
        total += value < 0 ? 0 : 1;
        return value;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        total += Math.max(count, 0);
        listener.accept(total);
        return count;
    }
}
