package io.dataxosgi.kit.format.stream;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.file.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.UnsupportedZipFeatureException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Reads the entries of a zip from a stream, with two checks that the library leaves out: checksums, and the end. */
final class ZipArchive {
    private static final Set<ZipMethod> READABLE = Set.of(
            ZipMethod.STORED,
            ZipMethod.DEFLATED,
            ZipMethod.ENHANCED_DEFLATED,
            ZipMethod.BZIP2,
            ZipMethod.UNSHRINKING,
            ZipMethod.IMPLODING);

    private ZipArchive() {}

    static void read(String name, InputStream in, TextStreams.Content content) throws IOException {
        EndWatcher bytes = new EndWatcher(in);
        try (ZipArchiveInputStream zip = new WithoutZstd(bytes)) {
            ZipArchiveEntry next = zip.getNextEntry();
            while (next != null) {
                ZipArchiveEntry entry = next;
                // The macOS Finder adds a file of binary attributes for each real one.
                boolean wanted = !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/");
                if (wanted) {
                    checkReadable(name, entry);
                }
                CheckedInputStream text = new CheckedInputStream(zip, new CRC32());
                if (wanted && !content.read(name + "!" + entry.getName(), text)) {
                    return;
                }
                // The checksum may follow the data, so it is known only once the stream has moved on.
                next = zip.getNextEntry();
                if (wanted && entry.getCrc() != text.getChecksum().getValue()) {
                    throw new ZipException("wrong checksum in " + entry.getName());
                }
            }
        } catch (UnsupportedZipFeatureException e) {
            throw new JobException(name + ": " + e.getMessage() + "; " + FileSignature.UNPACK, e);
        }
        if (!bytes.endedWithClosingRecord()) {
            throw new ZipException("the archive is cut off");
        }
    }

    private static void checkReadable(String name, ZipArchiveEntry entry) {
        String place = name + "!" + entry.getName();
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new JobException(place + ": the entry has a password; " + FileSignature.UNPACK);
        }
        ZipMethod method = Objects.requireNonNullElse(ZipMethod.getMethodByCode(entry.getMethod()), ZipMethod.UNKNOWN);
        if (!READABLE.contains(method)) {
            throw new JobException(
                    place + ": the entry is compressed by the method " + method + "; " + FileSignature.UNPACK);
        }
    }

    /** The library would reach for a native decoder that the kit does not carry, before the entry can be named. */
    private static final class WithoutZstd extends ZipArchiveInputStream {
        WithoutZstd(InputStream in) {
            super(in);
        }

        @Override
        protected InputStream createZstdInputStream(InputStream in) {
            return in;
        }
    }

    /** An archive that is cut off between two entries looks complete, but for its missing closing record. */
    private static final class EndWatcher extends BulkInputStream {
        private static final int CLOSING_SIGNATURE = 0x504b0506;
        private static final int LONGEST_CLOSING_RECORD = 22 + 0xffff;

        private final InputStream in;
        private int lastFourBytes;
        private long sinceSignature = LONGEST_CLOSING_RECORD;

        EndWatcher(InputStream in) {
            this.in = in;
        }

        boolean endedWithClosingRecord() {
            return sinceSignature < LONGEST_CLOSING_RECORD;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            for (int index = offset; index < offset + count; index++) {
                lastFourBytes = lastFourBytes << 8 | (target[index] & 0xff);
                sinceSignature = lastFourBytes == CLOSING_SIGNATURE ? 0 : sinceSignature + 1;
            }
            return count;
        }
    }
}
