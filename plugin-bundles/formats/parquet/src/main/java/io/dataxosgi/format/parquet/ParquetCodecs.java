package io.dataxosgi.format.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Packs and unpacks pages. The library's own codecs are Hadoop's, and would need all of it. */
final class ParquetCodecs implements CompressionCodecFactory {
    private static final int FRAME_MAGIC = 0x04224d18;

    private static final int ZSTD_LEVEL = 3;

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

    private record Codec(CompressionCodecName name) implements BytesInputCompressor, BytesInputDecompressor {
        @Override
        public CompressionCodecName getCodecName() {
            return name;
        }

        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            return switch (name) {
                case SNAPPY -> packBlock(new SnappyCompressor(), bytesOf(page));
                case LZ4_RAW -> packBlock(new Lz4Compressor(), bytesOf(page));
                case ZSTD -> BytesInput.from(Zstd.compress(bytesOf(page), ZSTD_LEVEL));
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
            byte[] packed = bytesOf(page);
            return BytesInput.from(
                    switch (name) {
                        case SNAPPY -> unpackBlock(new SnappyDecompressor(), packed, size);
                        case LZ4_RAW -> unpackBlock(new Lz4Decompressor(), packed, size);
                        case ZSTD -> unpackStream(new ZstdInputStream(new ByteArrayInputStream(packed)), size);
                        case GZIP -> unpackStream(new GZIPInputStream(new ByteArrayInputStream(packed), 1 << 14), size);
                        case LZ4 -> anyLz4(packed, size);
                        default -> throw new IOException(name + " cannot be read");
                    });
        }

        @Override
        public void decompress(ByteBuffer packed, int packedSize, ByteBuffer out, int size) throws IOException {
            out.put(bytesOf(decompress(BytesInput.from(packed.slice().limit(packedSize)), size)));
        }

        @Override
        public void release() {}
    }

    private static BytesInput packBlock(Compressor compressor, byte[] page) {
        byte[] packed = new byte[compressor.maxCompressedLength(page.length)];
        return BytesInput.from(packed, 0, compressor.compress(page, 0, page.length, packed, 0, packed.length));
    }

    private static BytesInput packStream(BytesInput page, OutputStream packer, ByteArrayOutputStream packed)
            throws IOException {
        try (packer) {
            page.writeAllTo(packer);
        }
        return BytesInput.from(packed.toByteArray());
    }

    private static byte[] unpackBlock(Decompressor decompressor, byte[] packed, int size) throws IOException {
        byte[] page = new byte[size];
        return whole(page, decompressor.decompress(packed, 0, packed.length, page, 0, size));
    }

    private static byte[] unpackStream(InputStream unpacker, int size) throws IOException {
        try (unpacker) {
            byte[] page = new byte[size];
            return whole(page, unpacker.readNBytes(page, 0, size));
        }
    }

    private static byte[] whole(byte[] page, int unpacked) throws IOException {
        if (unpacked < page.length) {
            throw new IOException("a page is shorter than its header says");
        }
        return page;
    }

    /** LZ4 means Hadoop's blocks, but Arrow has also written bare blocks and frames under that name. */
    private static byte[] anyLz4(byte[] packed, int size) throws IOException {
        // Hadoop starts with a length, and a bare block with a byte that would make it over 256 MB.
        int start = packed.length < Integer.BYTES ? -1 : ByteBuffer.wrap(packed).getInt();
        if (start == FRAME_MAGIC) {
            return frame(ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN), size);
        }
        return start >= 0 && start <= size
                ? unpackStream(new Lz4HadoopStreams().createInputStream(new ByteArrayInputStream(packed)), size)
                : unpackBlock(new Lz4Decompressor(), packed, size);
    }

    private static byte[] bytesOf(BytesInput input) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) input.size());
        input.writeAllTo(bytes);
        return bytes.toByteArray();
    }

    /** The LZ4 libraries at hand refuse blocks that refer to earlier ones, as a frame's do by default. */
    private static byte[] frame(ByteBuffer in, int size) throws IOException {
        int flags = in.get(Integer.BYTES);
        // After the magic come the flags, the blocks' size, perhaps the content's, and a checksum.
        in.position(Integer.BYTES + 3 + ((flags & 0x08) == 0 ? 0 : Long.BYTES));
        ByteBuffer out = ByteBuffer.allocate(size);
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
        return whole(out.array(), out.position());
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
