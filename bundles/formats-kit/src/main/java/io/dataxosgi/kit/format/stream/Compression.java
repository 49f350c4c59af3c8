package io.dataxosgi.kit.format.stream;

import static io.dataxosgi.kit.file.keys.TextWriterKeys.COMPRESS;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * How the text is packed. Reading uses Commons Compress, since the JDK's gzip and zip streams take a damaged member
 * for the end of the file.
 */
public enum Compression {
    NONE,
    GZIP,
    BZIP2,
    ZIP,
    DEFLATE,
    HADOOP_SNAPPY,
    FRAMING_SNAPPY,
    HADOOP_LZ4,
    LZO,
    LZO_DEFLATE,
    ZSTD;

    private static final Set<Compression> WRITTEN = EnumSet.range(NONE, ZIP);
    private static final Map<String, Compression> BY_EXTENSION = Map.of(
            "gz", GZIP,
            "bz2", BZIP2,
            "deflate", DEFLATE,
            "snappy", HADOOP_SNAPPY,
            "lz4", HADOOP_LZ4,
            "lzo", LZO,
            "lzo_deflate", LZO_DEFLATE,
            "zst", ZSTD);

    private static final int BUFFER_SIZE = 1 << 16;

    public void unpack(String name, InputStream packed, TextStreams.Content content) throws IOException {
        if (this == NONE) {
            content.read(name, packed);
        } else if (this == ZIP) {
            ZipArchive.read(name, new BufferedInputStream(packed, BUFFER_SIZE), content);
        } else {
            try (InputStream text = open(new BufferedInputStream(packed, BUFFER_SIZE))) {
                content.read(name, text);
            }
        }
    }

    private InputStream open(InputStream in) throws IOException {
        return switch (this) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            default -> HadoopCodecs.open(this, in);
        };
    }

    OutputStream pack(String name, OutputStream out) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new GZIPOutputStream(out, BUFFER_SIZE);
            case BZIP2 -> new BZip2CompressorOutputStream(out);
            case ZIP -> {
                ZipOutputStream zip = new ZipOutputStream(out);
                zip.putNextEntry(new ZipEntry(name));
                yield zip;
            }
            default -> throw new UnsupportedOperationException(word() + " is only read");
        };
    }

    String word() {
        return this == LZO_DEFLATE
                ? "lzo_deflate"
                : name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Hadoop's rule. */
    static Compression byExtension(String name) {
        return BY_EXTENSION.getOrDefault(name.substring(name.lastIndexOf('.') + 1), NONE);
    }

    static Compression of(Config config) {
        return find(config).orElseThrow();
    }

    public static void validateForReading(Config config, Validation validation) {
        validate(config, EnumSet.allOf(Compression.class), validation);
    }

    public static void validateForWriting(Config config, Validation validation) {
        validate(config, WRITTEN, validation);
    }

    private static void validate(Config config, Set<Compression> allowed, Validation validation) {
        if (!allowed.contains(find(config).orElse(null))) {
            validation.error(
                    config.place(COMPRESS),
                    Settings.show(config.get(COMPRESS)) + " is not supported; use one of "
                            + allowed.stream().map(Compression::word).collect(joining(", ")));
        }
    }

    private static Optional<Compression> find(Config config) {
        String word = Settings.filled(config, COMPRESS).orElse("none").strip();
        for (Compression each : values()) {
            if (each.word().equalsIgnoreCase(word)) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }
}
