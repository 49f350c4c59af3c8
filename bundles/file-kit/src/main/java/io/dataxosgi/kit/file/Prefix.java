package io.dataxosgi.kit.file;

import io.dataxosgi.spi.State;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The first bytes of a file, known by their number and their checksum. It is kept in splits and in watermarks. */
record Prefix(long length, String checksum) {
    private static final String LENGTH = "prefixLength";
    private static final String CHECKSUM = "prefixChecksum";

    static Optional<Prefix> in(State state) {
        return state.has(LENGTH)
                ? Optional.of(new Prefix(state.number(LENGTH), state.text(CHECKSUM)))
                : Optional.empty();
    }

    State addTo(State state) {
        return state.with(LENGTH, length).with(CHECKSUM, checksum);
    }

    /** Whether a file still starts with these bytes. */
    boolean starts(InputFile file) throws IOException {
        if (file.size() < length) {
            return false;
        }
        try (InputStream in = file.upTo(length).open(0)) {
            return equals(new Scanner(in).readTo(length));
        }
    }

    /** Gives ever longer prefixes of a stream. Two checksums make 64 bits, at a small part of the cost of a digest. */
    static final class Scanner {
        private final InputStream in;
        private final byte[] buffer = new byte[1 << 16];
        private final CRC32 first = new CRC32();
        private final CRC32C second = new CRC32C();
        private long length;
        private Prefix lines = current();

        Scanner(InputStream in) {
            this.in = in;
        }

        /** The stream must fail if it ends before that. */
        Prefix readTo(long end) throws IOException {
            while (length < end) {
                int count = in.read(buffer, 0, (int) Math.min(buffer.length, end - length));
                int whole = count;
                while (whole > 0 && buffer[whole - 1] != '\n') {
                    whole--;
                }
                add(0, whole);
                lines = whole > 0 ? current() : lines;
                add(whole, count);
            }
            return current();
        }

        /** What has been read, up to its last line feed. */
        Prefix wholeLines() {
            return lines;
        }

        private void add(int from, int to) {
            first.update(buffer, from, to - from);
            second.update(buffer, from, to - from);
            length += to - from;
        }

        private Prefix current() {
            return new Prefix(length, Long.toHexString(first.getValue() << 32 | second.getValue()));
        }
    }
}
