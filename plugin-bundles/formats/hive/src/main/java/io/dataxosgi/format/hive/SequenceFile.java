package io.dataxosgi.format.hive;

import io.dataxosgi.kit.format.text.RecordSender;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.RowSender;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Cuts Hadoop's sequence file into rows: each value is a line of delimited text, with no quoting. The keys are ignored. */
final class SequenceFile extends ContainerFile {
    private final boolean inBlocks;
    private DataInputStream values = stream(new byte[0]);
    private byte[] line = {};
    private int left;

    SequenceFile(InputStream file, String label) throws IOException {
        super(file);
        text(in);
        String valueClass = text(in);
        if (!valueClass.equals("org.apache.hadoop.io.Text")) {
            throw new JobException(label + " has values of " + valueClass + ", but only Text can be read");
        }
        boolean compressed = in.readBoolean();
        inBlocks = in.readBoolean();
        endHeader(compressed);
    }

    @Override
    boolean next() throws IOException {
        while (left == 0) {
            if (!hasMore()) {
                return false;
            }
            int length = recordLength();
            if (length >= 0) {
                int keyLength = in.readInt();
                in.skipNBytes(keyLength);
                values = stream(unpack(length - keyLength));
                left = 1;
            } else if (inBlocks && hasMore()) {
                startBlock();
            }
        }
        left--;
        line = take(values, number(values));
        return true;
    }

    /** After its count come the lengths of the keys, the keys, the lengths of the values, and the values. */
    private void startBlock() throws IOException {
        left = number(in);
        for (int unused = 0; unused < 3; unused++) {
            in.skipNBytes(number(in));
        }
        values = stream(unpack(number(in)));
    }

    @Override
    void send(RecordSender records, RowSender out) {
        records.sendLine(ByteBuffer.wrap(line), out);
    }
}
