package io.dataxosgi.format.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.dataxosgi.kit.bytes.WriteBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks pages. The library's own codecs are Hadoop's, and would need all of it. */
final class ParquetCodecs implements CompressionCodecFactory {
    private static final int FRAME_MAGIC = 0x04224d18;

    private static final int ZSTD_LEVEL = 3;

    private final BufferPool pool = new BufferPool();
    private @Nullable ByteBuffer unpacked;

    /** Reads one column's pages, each into the memory of the last, which must be done with. */
    final class PageMemory {
        private @Nullable ByteBuffer held;

        @Nullable
        DataPage read(PageReader pages) {
            if (held != null) {
                pool.release(held);
            }
            unpacked = null;
            DataPage page = pages.readPage();
            held = unpacked;
            return page;
        }
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        return new Codec(codec);
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new Codec(codec);
    }

    @Override
    public void release() {}

    /** The library copies each packed page before it asks for the next, so their buffers are used again. */
    private final class Codec implements BytesInputCompressor, BytesInputDecompressor {
        private final CompressionCodecName name;
        private final WriteBuffer given = new WriteBuffer();
        private byte[] block = {};

        Codec(CompressionCodecName name) {
            this.name = name;
        }

        @Override
        public CompressionCodecName getCodecName() {
            return name;
        }

        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            return switch (name) {
                case SNAPPY -> packBlock(new SnappyCompressor(), take(page));
                case LZ4_RAW -> packBlock(new Lz4Compressor(), take(page));
                case ZSTD ->
                    BytesInput.from(Zstd.compress(Arrays.copyOf(take(page).array(), given.length()), ZSTD_LEVEL));
                case GZIP -> packStream(page, new GZIPOutputStream(packed), packed);
                case LZ4 -> packStream(page, new Lz4HadoopStreams().createOutputStream(packed), packed);
                default -> page;
            };
        }

        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            if (name == CompressionCodecName.UNCOMPRESSED || size == 0) {
                return size == 0 ? BytesInput.empty() : page;
            }
            ByteBuffer packed = bufferOf(page);
            ByteBuffer out = pool.allocate(size);
            unpacked = out;
            switch (name) {
                case SNAPPY -> new SnappyDecompressor().decompress(packed, out);
                case LZ4_RAW -> new Lz4Decompressor().decompress(packed, out);
                case ZSTD -> unpackStream(new ZstdInputStream(ByteBufferInputStream.wrap(packed)), out);
                case GZIP -> unpackStream(new GZIPInputStream(ByteBufferInputStream.wrap(packed), 1 << 14), out);
                case LZ4 -> anyLz4(packed, out);
                default -> throw new IOException(name + " cannot be read");
            }
            if (out.hasRemaining()) {
                throw new IOException("a page is shorter than its header says");
            }
            return BytesInput.from(out.flip());
        }

        @Override
        public void decompress(ByteBuffer packed, int packedSize, ByteBuffer out, int size) throws IOException {
            out.put(bufferOf(decompress(BytesInput.from(packed.slice().limit(packedSize)), size)));
        }

        @Override
        public void release() {}

        private WriteBuffer take(BytesInput page) throws IOException {
            given.truncate(0);
            page.writeAllTo(given);
            return given;
        }

        private BytesInput packBlock(Compressor compressor, WriteBuffer page) {
            int most = compressor.maxCompressedLength(page.length());
            block = block.length < most ? new byte[most + most / 4] : block;
            return BytesInput.from(
                    block, 0, compressor.compress(page.array(), 0, page.length(), block, 0, block.length));
        }
    }

    /** The bytes as one buffer on the heap, which is a copy only if they lie in several. */
    static ByteBuffer bufferOf(BytesInput bytes) throws IOException {
        return bytes.toInputStream()
                .slice(Math.toIntExact(bytes.size()))
                .slice()
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private static BytesInput packStream(BytesInput page, OutputStream packer, ByteArrayOutputStream packed)
            throws IOException {
        try (packer) {
            page.writeAllTo(packer);
        }
        return BytesInput.from(packed.toByteArray());
    }

    @SuppressWarnings("ByteBufferBackingArray") // The pool's are on the heap, from the start of their arrays.
    private static void unpackStream(InputStream unpacker, ByteBuffer out) throws IOException {
        try (unpacker) {
            out.position(unpacker.readNBytes(out.array(), 0, out.limit()));
        }
    }

    /** LZ4 means Hadoop's blocks, but Arrow has also written bare blocks and frames under that name. */
    private static void anyLz4(ByteBuffer packed, ByteBuffer out) throws IOException {
        // Hadoop starts with a length, and a bare block with a byte that would make it over 256 MB.
        int start = packed.remaining() < Integer.BYTES ? -1 : Integer.reverseBytes(packed.getInt(0));
        if (start == FRAME_MAGIC) {
            frame(packed, out);
        } else if (start >= 0 && start <= out.limit()) {
            unpackStream(new Lz4HadoopStreams().createInputStream(ByteBufferInputStream.wrap(packed)), out);
        } else {
            new Lz4Decompressor().decompress(packed, out);
        }
    }

    /** The LZ4 libraries at hand refuse blocks that refer to earlier ones, as a frame's do by default. */
    private static void frame(ByteBuffer in, ByteBuffer out) {
        int flags = in.get(Integer.BYTES);
        // After the magic come the flags, the blocks' size, perhaps the content's, and a checksum.
        in.position(Integer.BYTES + 3 + ((flags & 0x08) == 0 ? 0 : Long.BYTES));

        for (int header = in.getInt(); header != 0; header = in.getInt()) {
            int length = header & Integer.MAX_VALUE;
            ByteBuffer block = in.slice(in.position(), length);
            if (header < 0) {
                out.put(block);
            } else {
                unpack(block, out);
            }
            in.position(in.position() + length + ((flags & 0x10) == 0 ? 0 : Integer.BYTES));
        }
    }

    private static void unpack(ByteBuffer block, ByteBuffer out) {
        while (true) {
            int token = block.get() & 0xff;
            int literals = length(token >> 4, block);
            out.put(block.slice(block.position(), literals));
            block.position(block.position() + literals);
            if (!block.hasRemaining()) {
                return;
            }
            int distance = (block.get() & 0xff) | (block.get() & 0xff) << Byte.SIZE;
            for (int left = length(token & 0x0f, block) + 4; left > 0; left--) {
                out.put(out.get(out.position() - distance));
            }
        }
    }

    private static int length(int first, ByteBuffer block) {
        int length = first;
        for (int more = first == 0x0f ? 0xff : 0; more == 0xff; length += more) {
            more = block.get() & 0xff;
        }
        return length;
    }
}
