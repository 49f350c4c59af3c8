package io.dataxosgi.format.hive;

import io.dataxosgi.kit.format.text.RecordSender;
import io.dataxosgi.spi.row.RowSender;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts Hive's RCFile into rows. The only library that does so is the whole of Hive's query engine. */
final class RcFile extends ContainerFile {
    private final @Nullable RcCoding coding;
    private final int width;
    private final List<Column> columns = new ArrayList<>();
    private final List<ByteBuffer> row = new ArrayList<>();
    private int left;

    /** Takes no check of the coding if the job says that the values are text. */
    RcFile(InputStream file, @Nullable RcCoding coding) throws IOException {
        super(file);
        this.coding = coding;
        width = Integer.parseInt(String.valueOf(endHeader(in.readBoolean()).get("hive.io.rcfile.column.number")));
    }

    @Override
    boolean probe() throws IOException {
        int seen = 0;
        while (coding != null && seen < RcCoding.SAMPLE && next()) {
            seen++;
        }
        concludeCoding();
        return seen > 0;
    }

    @Override
    boolean next() throws IOException {
        while (left == 0) {
            if (!hasMore()) {
                concludeCoding();
                return false;
            }
            if (recordLength() >= 0) {
                startGroup();
            }
        }
        left--;
        row.clear();
        for (Column column : columns) {
            row.add(column.next());
        }
        if (coding != null) {
            coding.see(row);
        }
        return true;
    }

    @Override
    void send(RecordSender records, RowSender out) {
        records.sendFields(row, out);
    }

    private void concludeCoding() {
        if (coding != null) {
            coding.conclude();
        }
    }

    /** A group is a key, which has the lengths of all its values, and then the bytes of each column in turn. */
    private void startGroup() throws IOException {
        in.skipNBytes(Integer.BYTES);
        DataInputStream key = stream(unpack(in.readInt()));
        left = number(key);
        columns.clear();
        for (int column = 0; column < width; column++) {
            byte[] values = unpack(number(key));
            if (values.length < number(key)) {
                throw new EOFException();
            }
            columns.add(new Column(values, stream(take(key, number(key)))));
        }
    }

    private static final class Column {
        private final byte[] values;
        private final DataInputStream lengths;
        private int offset;
        private int length;
        private int repeats;

        Column(byte[] values, DataInputStream lengths) {
            this.values = values;
            this.lengths = lengths;
        }

        /** A negative entry is the complement of how many more values have the last length. */
        ByteBuffer next() throws IOException {
            offset += length;
            if (repeats == 0) {
                int entry = number(lengths);
                repeats = entry < 0 ? ~entry : 1;
                length = entry < 0 ? length : entry;
            }
            repeats--;
            return ByteBuffer.wrap(values, offset, length);
        }
    }
}
