package io.dataxosgi.format.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.dataxosgi.kit.format.expansion.ExpansionLimit;
import io.dataxosgi.spi.file.BulkInputStream;
import io.dataxosgi.spi.file.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The parts of a zipped workbook, each checked against its checksum and the limit of expansion as it is read. */
final class XmlParts implements Closeable {
    /** No text, name or comment of a real workbook comes near this, and the parser would hold one whole. */
    private static final int LONGEST_RUN = 4 << 20;

    private final ZipFile zip;
    private final XMLInputFactory factory = new InputFactoryImpl();
    private @Nullable InputStream open;
    private long size;
    private long read;
    private long runStart;

    XmlParts(InputFile file, ExpansionLimit limit) throws IOException {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        InputFile.Bytes bytes = file.open(0);
        try {
            zip = ZipFile.builder()
                    .setSeekableByteChannel(new BytesChannel(bytes, file.size()))
                    .setIgnoreLocalFileHeader(true)
                    .get();
            // No part may give more than it declares, so this is all that can come.
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                limit.add(
                        entry.getName().endsWith(".xml") || entry.getName().endsWith(".rels")
                                ? Math.min(entry.getSize(), 1L << 50)
                                : 0);
            }
        } catch (IOException e) {
            bytes.close();
            throw new IOException("its list of parts cannot be read", e);
        } catch (RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    boolean has(String name) {
        return zip.getEntry(name) != null;
    }

    /** Ends the reading of the part before. */
    XMLStreamReader open(String name) throws IOException, XMLStreamException {
        ZipArchiveEntry entry = zip.getEntry(name);
        if (entry == null || !name.matches("(?s).*\\.(xml|rels)")) {
            throw new IOException("it has no part " + name + " of XML");
        }
        if (open != null) {
            open.close();
        }
        CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        open = in;
        size = entry.getSize();
        read = 0;
        runStart = 0;
        return factory.createXMLStreamReader(new BulkInputStream() {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                read += Math.max(0, count);
                if (read > size || (count < 0 && in.getChecksum().getValue() != entry.getCrc())) {
                    throw new IOException(name + " differs from its size or its checksum");
                }
                if (read - runStart > LONGEST_RUN) {
                    throw new IOException(name + " has a value of more than " + (LONGEST_RUN >> 20) + " MB");
                }
                return count;
            }
        });
    }

    /** Called between two values. */
    void endRun() {
        runStart = read;
    }

    /** Goes to the start of the next element, and returns its name; empty at the end. */
    String nextElement(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                endRun();
                return xml.getLocalName();
            }
        }
        return "";
    }

    double progress() {
        return (double) read / Math.max(1, size);
    }

    @Override
    public void close() throws IOException {
        try (zip) {
            if (open != null) {
                open.close();
            }
        }
    }

    /** The library reads a zip's list in small pieces and backwards, and each seek may be a request to a server. */
    private static final class BytesChannel implements SeekableByteChannel {
        private static final int WINDOW = 1 << 17;

        private final InputFile.Bytes bytes;
        private final long size;
        private byte[] window = {};
        private long start;
        private long position;

        BytesChannel(InputFile.Bytes bytes, long size) {
            this.bytes = bytes;
            this.size = size;
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            if (position < start || position >= start + window.length) {
                start = position == start + window.length ? position : Math.max(0, Math.min(position, size - WINDOW));
                bytes.seek(start);
                window = bytes.readNBytes((int) Math.max(0, Math.min(WINDOW, size - start)));
            }
            int count = (int) Math.min(target.remaining(), start + window.length - position);
            if (count <= 0) {
                return target.hasRemaining() ? -1 : 0;
            }
            target.put(window, (int) (position - start), count);
            position += count;
            return count;
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public SeekableByteChannel position(long next) {
            position = next;
            return this;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public int write(ByteBuffer source) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long length) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }
}
