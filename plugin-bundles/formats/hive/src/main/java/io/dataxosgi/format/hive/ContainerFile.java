package io.dataxosgi.format.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.stream.Compression;
import io.dataxosgi.kit.format.text.RecordSender;
import io.dataxosgi.spi.row.RowSender;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What sequence and RC files share: the end of the header, sync marks, codecs, and Hadoop's way to write numbers. */
abstract class ContainerFile {
    private static final int MAGIC_LENGTH = 4;
    private static final int SYNC_ESCAPE = -1;
    private static final int SYNC_LENGTH = 16;

    /** By the name of a codec's class. */
    private static final Map<String, Compression> CODECS = Map.of(
            "DefaultCodec", Compression.DEFLATE,
            "DeflateCodec", Compression.DEFLATE,
            "GzipCodec", Compression.GZIP,
            "BZip2Codec", Compression.BZIP2,
            "SnappyCodec", Compression.HADOOP_SNAPPY,
            "Lz4Codec", Compression.HADOOP_LZ4,
            "LzoCodec", Compression.LZO_DEFLATE,
            "ZStandardCodec", Compression.ZSTD);

    final DataInputStream in;

    private Compression codec = Compression.NONE;
    private byte[] sync = {};

    /** The caller closes the stream. */
    ContainerFile(InputStream file) throws IOException {
        in = new DataInputStream(new BufferedInputStream(file, 1 << 16));
        in.skipNBytes(MAGIC_LENGTH);
    }

    /** Moves to the next row. Returns false after the last. */
    abstract boolean next() throws IOException;

    /** Sends or rejects the current row. */
    abstract void send(RecordSender records, RowSender out);

    /** Reads as much as shows that the file can be read. Returns whether it has rows. */
    boolean probe() throws IOException {
        return next();
    }

    /** Reads the header from its codec on, and returns its metadata. */
    final Map<String, String> endHeader(boolean compressed) throws IOException {
        if (compressed) {
            String name = text(in);
            codec = Optional.ofNullable(CODECS.get(name.substring(name.lastIndexOf('.') + 1)))
                    .orElseThrow(() -> new IOException("its codec, " + name + ", is not one of Hadoop's own"));
        }
        Map<String, String> metadata = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            metadata.put(text(in), text(in));
        }
        sync = take(in, SYNC_LENGTH);
        return metadata;
    }

    final boolean hasMore() throws IOException {
        in.mark(1);
        boolean more = in.read() >= 0;
        in.reset();
        return more;
    }

    /** The length of the next record, or a negative number if a sync mark stood in its place. */
    final int recordLength() throws IOException {
        int length = in.readInt();
        if (length < 0 && (length != SYNC_ESCAPE || !Arrays.equals(take(in, SYNC_LENGTH), sync))) {
            throw new IOException("a sync mark is not the file's own");
        }
        return length;
    }

    /** Reads so many stored bytes, and unpacks them. */
    final byte[] unpack(int stored) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        codec.unpack("", new ByteArrayInputStream(take(in, stored)), (name, bytes) -> bytes.transferTo(plain) >= 0);
        return plain.toByteArray();
    }

    /** Memory is taken only as bytes arrive, so a damaged length cannot fill the heap. */
    static byte[] take(InputStream from, int length) throws IOException {
        byte[] bytes = from.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    static String text(DataInputStream from) throws IOException {
        return new String(take(from, number(from)), UTF_8);
    }

    /** A small number is its own byte. For another, that byte tells the sign and how many bytes follow. */
    static int number(DataInputStream from) throws IOException {
        int first = from.readByte();
        if (first >= -112) {
            return first;
        }
        boolean negative = first < -120;
        long value = 0;
        for (int left = (negative ? -120 : -112) - first; left > 0; left--) {
            value = value << Byte.SIZE | from.readUnsignedByte();
        }
        return Math.toIntExact(negative ? ~value : value);
    }

    static DataInputStream stream(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }
}
