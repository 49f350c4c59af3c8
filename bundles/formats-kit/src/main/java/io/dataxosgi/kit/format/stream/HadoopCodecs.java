package io.dataxosgi.kit.format.stream;

import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyFramedInputStream;
import io.airlift.compress.zstd.ZstdInputStream;
import io.dataxosgi.spi.file.BulkInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.InflaterInputStream;

/** The codecs of Hive's text files. Hadoop's own streams would take a file that is cut off for a shorter one. */
final class HadoopCodecs {
    /** Hadoop's blocks have 256 KB, or one longer line. The limit keeps another kind of file from filling the heap. */
    private static final int LARGEST_BLOCK = 1 << 25;

    private static final int BUFFER_SIZE = 1 << 16;

    private HadoopCodecs() {}

    /** Takes a buffered stream. */
    @SuppressWarnings("deprecation") // No codec of Hadoop's replaces the framing format.
    static InputStream open(Compression compression, InputStream in) throws IOException {
        try {
            return new Checked(
                    compression,
                    in,
                    switch (compression) {
                        case DEFLATE -> new ZlibMembers(in);
                        case HADOOP_SNAPPY -> new Blocks(in, new SnappyDecompressor());
                        case HADOOP_LZ4 -> new Blocks(in, new Lz4Decompressor());
                        case LZO_DEFLATE -> new Blocks(in, new LzoDecompressor());
                        case LZO -> new LzopHadoopStreams().createInputStream(in);
                        case FRAMING_SNAPPY -> new SnappyFramedInputStream(in);
                        case ZSTD -> new ZstdInputStream(in);
                        default -> throw new AssertionError(compression);
                    });
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The library reports damage with unchecked exceptions, and stops after the first of several joined lzop files. */
    private static final class Checked extends BulkInputStream {
        private final Compression compression;
        private final InputStream packed;
        private final InputStream text;
        private boolean ended;

        Checked(Compression compression, InputStream packed, InputStream text) {
            this.compression = compression;
            this.packed = packed;
            this.text = text;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                int count = ended ? -1 : text.read(target, offset, length);
                ended = count < 0;
                if (ended && packed.read() >= 0) {
                    throw new IOException("there is more after its end");
                }
                return count;
            } catch (MalformedInputException
                    | IllegalArgumentException
                    | IndexOutOfBoundsException
                    | ArithmeticException
                    | NegativeArraySizeException e) {
                throw new IOException(e.getMessage(), e);
            } catch (OutOfMemoryError e) {
                // For lzop, the library makes an array of whatever length the file gives. With a cause, the engine
                // would advise more heap.
                if (compression == Compression.LZO) {
                    throw new IOException("a block is too large for the heap");
                }
                throw e;
            }
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }

    /** Each block is the length of its text, and then chunks that each start with their own length. */
    private static final class Blocks extends BulkInputStream {
        private final DataInputStream in;
        private final Decompressor decompressor;
        private ByteBuffer block = ByteBuffer.allocate(0);

        Blocks(InputStream in, Decompressor decompressor) {
            this.in = new DataInputStream(in);
            this.decompressor = decompressor;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            while (!block.hasRemaining()) {
                in.mark(1);
                if (in.read() < 0) {
                    return -1;
                }
                in.reset();
                block = ByteBuffer.wrap(nextBlock());
            }
            int count = Math.min(length, block.remaining());
            block.get(target, offset, count);
            return count;
        }

        private byte[] nextBlock() throws IOException {
            byte[] text = new byte[nextLength()];
            int filled = 0;
            while (filled < text.length) {
                byte[] chunk = new byte[nextLength()];
                in.readFully(chunk);
                filled += decompressor.decompress(chunk, 0, chunk.length, text, filled, text.length - filled);
            }
            return text;
        }

        private int nextLength() throws IOException {
            int length = in.readInt();
            if (length < 0 || length > LARGEST_BLOCK) {
                throw new IOException("a block has no valid length");
            }
            return length;
        }
    }

    /** The JDK's stream ends with the first member. */
    private static final class ZlibMembers extends InflaterInputStream {
        ZlibMembers(InputStream in) {
            super(in);
            buf = new byte[BUFFER_SIZE];
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            while (count < 0) {
                int rest = inf.getRemaining();
                if (rest == 0) {
                    len = in.read(buf);
                    rest = len;
                }
                if (rest < 0) {
                    return -1;
                }
                inf.reset();
                inf.setInput(buf, len - rest, rest);
                count = super.read(target, offset, length);
            }
            return count;
        }
    }
}
