package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxosgi.spi.JobException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/**
 * First bytes that show a file to be other than declared. They only ever stop a job with the setting to change; they
 * never choose how a file is read.
 */
public enum FileSignature {
    GZIP("\\x1f\\x8b\\x08", "is compressed with gzip; set \"compress\": \"gzip\""),
    BZIP2("BZh[1-9]1AY&SY", "is compressed with bzip2; set \"compress\": \"bzip2\""),
    ZIP(
            "PK\\x03\\x04",
            "is a zip archive; set \"compress\": \"zip\", or if it is a workbook, read it in the format xlsx"),
    XZ("\\xfd7zXZ\\x00", "is compressed with xz; " + FileSignature.UNPACK),
    ZSTD("\\x28\\xb5\\x2f\\xfd", "is compressed with zstd; set \"compress\": \"zstd\""),
    LZOP("\\x89LZO\\x00", "is compressed with lzop; set \"compress\": \"lzo\""),
    SNAPPY("\\xff\\x06\\x00\\x00sNaPpY", "is compressed with Snappy; set \"compress\": \"framing-snappy\""),
    ARCHIVE("7z\\xbc\\xaf\\x27\\x1c|Rar!\\x1a\\x07", "is a 7z or RAR archive; " + FileSignature.UNPACK),
    TAR("(?s).{256}\\x00ustar", "is a tar archive; " + FileSignature.UNPACK),
    OFFICE("\\xd0\\xcf\\x11\\xe0", "is an Office document; if it is a workbook, read it in the format xls"),
    AVRO("Obj\\x01", "is Avro, not text; read it in the format avro"),
    PARQUET("PAR1\\x15", "is Parquet, not text; read it in the format parquet"),
    UTF_8(
            "\\xef\\xbb\\xbf",
            "starts with the byte-order mark of UTF-8; set \"encoding\": \"UTF-8\" (in copy, --encoding UTF-8)"),
    UTF_32(
            "\\xff\\xfe\\x00\\x00|\\x00\\x00\\xfe\\xff",
            "starts with the byte-order mark of UTF-32; set \"encoding\": \"UTF-32\" (in copy, --encoding UTF-32)"),
    UTF_16(
            "\\xff\\xfe|\\xfe\\xff",
            "starts with the byte-order mark of UTF-16; set \"encoding\": \"UTF-16\" (in copy, --encoding UTF-16)");

    /** The number of bytes that suffices to tell any of them, and to get past a header to the first rows. */
    public static final int LENGTH = 4096;

    static final String UNPACK = "unpack it first, or pack the text alone with gzip, bzip2 or plain zip";

    private final Pattern start;
    private final String advice;

    FileSignature(String start, String advice) {
        this.start = Pattern.compile(start);
        this.advice = advice;
    }

    /** Fails if the first bytes of a file's text contradict its being text in the given encoding. */
    static void check(String name, byte[] head, Charset charset) {
        String bytes = new String(head, ISO_8859_1);
        for (FileSignature signature : values()) {
            if (signature.start.matcher(bytes).lookingAt()) {
                if (signature.agreesWith(head, charset)) {
                    return;
                }
                throw new JobException(name + ": the file " + signature.advice);
            }
        }
    }

    /** A decoder that understands a byte-order mark drops it, or gives it as U+FEFF. */
    private boolean agreesWith(byte[] head, Charset charset) {
        return charset.name().contains(name().replace('_', '-'))
                && !new String(head, charset).startsWith("\ufffe")
                && !new String(head, charset).startsWith("\ufffd");
    }
}
