package io.dataxosgi.format.avro;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** Packs and unpacks blocks. The library's own codecs need native code for Snappy and zstd, and know no limit. */
enum AvroCodec {
    NONE("null"),
    SNAPPY("snappy"),
    DEFLATE("deflate"),
    ZSTD("zstandard"),
    BZIP2("bzip2"),
    XZ("xz");

    static final List<String> WORDS = List.of("none", "snappy", "deflate", "zstd", "bzip2", "xz");

    /** As a file's header calls it. */
    final String stored;

    AvroCodec(String stored) {
        this.stored = stored;
    }

    static AvroCodec named(String stored) throws IOException {
        return Stream.of(values())
                .filter(codec -> codec.stored.equals(stored))
                .findFirst()
                .orElseThrow(() -> new IOException("its codec " + stored + " is none of Avro's"));
    }

    /** Empty if the block has more than the most bytes. */
    Optional<byte[]> unpack(byte[] packed, int most) throws IOException {
        if (this == NONE) {
            return Optional.of(packed);
        }
        if (this == SNAPPY) {
            return SnappyDecompressor.getUncompressedLength(packed, 0) > most
                    ? Optional.empty()
                    : Optional.of(unpackSnappy(packed));
        }
        InputStream bytes = new ByteArrayInputStream(packed);
        try (InputStream in = switch (this) {
            case DEFLATE -> new DeflateCompressorInputStream(bytes, rawDeflate());
            case ZSTD -> new ZstdInputStream(bytes);
            case BZIP2 -> new BZip2CompressorInputStream(bytes);
            default -> new XZInputStream(bytes, Math.max(most >> 10, 80 << 10));
        }) {
            return Optional.of(in.readNBytes(most + 1)).filter(block -> block.length <= most);
        }
    }

    private static byte[] unpackSnappy(byte[] packed) throws IOException {
        int length = packed.length - Integer.BYTES;
        byte[] block = new byte[SnappyDecompressor.getUncompressedLength(packed, 0)];
        new SnappyDecompressor().decompress(packed, 0, length, block, 0, block.length);
        if (ByteBuffer.wrap(packed).getInt(length) != checksum(block, block.length)) {
            throw new IOException("a block has a wrong checksum");
        }
        return block;
    }

    ByteBuffer pack(byte[] block, int length) throws IOException {
        if (this == NONE) {
            return ByteBuffer.wrap(block, 0, length);
        }
        if (this == SNAPPY || this == ZSTD) {
            Compressor compressor = this == SNAPPY ? new SnappyCompressor() : new ZstdCompressor();
            byte[] packed = new byte[compressor.maxCompressedLength(length) + Integer.BYTES];
            ByteBuffer result =
                    ByteBuffer.wrap(packed).position(compressor.compress(block, 0, length, packed, 0, packed.length));
            return (this == SNAPPY ? result.putInt(checksum(block, length)) : result).flip();
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = switch (this) {
            case DEFLATE -> new DeflateCompressorOutputStream(packed, rawDeflate());
            case BZIP2 -> new BZip2CompressorOutputStream(packed, BZip2CompressorOutputStream.chooseBlockSize(length));
            default -> new XZOutputStream(packed, new LZMA2Options(1));
        }) {
            out.write(block, 0, length);
        }
        return ByteBuffer.wrap(packed.toByteArray());
    }

    private static DeflateParameters rawDeflate() {
        DeflateParameters parameters = new DeflateParameters();
        parameters.setWithZlibHeader(false);
        parameters.setCompressionLevel(Deflater.BEST_SPEED);
        return parameters;
    }

    private static int checksum(byte[] block, int length) {
        CRC32 sum = new CRC32();
        sum.update(block, 0, length);
        return (int) sum.getValue();
    }
}
