package io.dataxosgi.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The texts that a workbook's cells refer to. All but the first 16 MB of them are kept in temporary files. */
final class SharedStrings implements Closeable {
    private final Pages texts = new Pages(3072);
    private final Pages ends = new Pages(1024);
    private final ByteBuffer bounds = ByteBuffer.allocate(2 * Long.BYTES);
    private long count;

    SharedStrings() throws IOException {
        ends.append(bounds.array(), Long.BYTES);
    }

    void add(String text) throws IOException {
        byte[] utf8 = text.getBytes(UTF_8);
        texts.append(utf8, utf8.length);
        ends.append(bounds.putLong(0, texts.length).array(), Long.BYTES);
        count++;
    }

    void get(long index, TypedValue cell) throws IOException {
        if (index < 0 || index >= count) {
            throw new IOException("a cell refers to a text that the workbook lacks");
        }
        ends.read(index * Long.BYTES, bounds.array());
        byte[] utf8 = new byte[(int) (bounds.getLong(Long.BYTES) - bounds.getLong(0))];
        texts.read(bounds.getLong(0), utf8);
        cell.setBytes(Kind.TEXT, utf8, 0, utf8.length);
    }

    @Override
    public void close() throws IOException {
        try (ends) {
            texts.close();
        }
    }

    /** Bytes in pages, each of which has one place in memory. It goes to the file when another takes that. */
    private static final class Pages implements Closeable {
        private static final int SIZE = 4096;

        private final byte[][] held;
        private final long[] numbers;
        private final BitSet changed = new BitSet();
        private @Nullable FileChannel file;
        private long length;

        Pages(int places) {
            held = new byte[places][];
            numbers = new long[places];
        }

        void append(byte[] bytes, int count) throws IOException {
            for (int done = 0; done < count; ) {
                int part = Math.min(count - done, SIZE - (int) (length % SIZE));
                System.arraycopy(bytes, done, page(length), (int) (length % SIZE), part);
                changed.set((int) (length / SIZE % numbers.length));
                done += part;
                length += part;
            }
        }

        void read(long position, byte[] bytes) throws IOException {
            for (int done = 0; done < bytes.length; ) {
                int start = (int) ((position + done) % SIZE);
                int part = Math.min(bytes.length - done, SIZE - start);
                System.arraycopy(page(position + done), start, bytes, done, part);
                done += part;
            }
        }

        private byte[] page(long position) throws IOException {
            long number = position / SIZE;
            int place = (int) (number % numbers.length);
            if (held[place] == null) {
                held[place] = new byte[SIZE];
            } else if (numbers[place] != number) {
                exchange(place, number);
            }
            numbers[place] = number;
            return held[place];
        }

        private void exchange(int place, long number) throws IOException {
            if (file == null) {
                Path folder = Path.of(System.getProperty("java.io.tmpdir"));
                file = FileChannel.open(
                        Files.createTempFile(folder, "datax-", ".texts"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            ByteBuffer page = ByteBuffer.wrap(held[place]);
            while (changed.get(place) && page.hasRemaining()) {
                file.write(page, numbers[place] * SIZE + page.position());
            }
            changed.clear(place);
            page.clear();
            for (int count = 0; count >= 0 && page.hasRemaining(); ) {
                count = file.read(page, number * SIZE + page.position());
            }
        }

        @Override
        public void close() throws IOException {
            if (file != null) {
                file.close();
            }
        }
    }
}
