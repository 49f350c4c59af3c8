package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** The rows of {@code COPY TO} in text format. The server sends each as one message. */
final class CopyCursor implements Cursor {
    private final CopyOut copy;
    private final Decoder[] decoders;
    private final int[] starts;
    /** The length of each unescaped value, or -1 for null. */
    private final int[] lengths;

    private byte[] line = {};

    CopyCursor(CopyOut copy, List<Decoder> decoders) {
        this.copy = copy;
        this.decoders = decoders.toArray(Decoder[]::new);
        starts = new int[decoders.size()];
        lengths = new int[decoders.size()];
    }

    @Override
    public boolean next() throws SQLException {
        byte[] next = copy.readFromCopy();
        if (next == null) {
            return false;
        }
        line = next;
        int at = 0;
        for (int i = 0; i < starts.length; i++) {
            at = cut(i, at) + 1;
        }
        return true;
    }

    @Override
    public void addCells(RowSender out, int hidden) {
        for (int i = 0; i < decoders.length - hidden; i++) {
            if (lengths[i] < 0) {
                out.addNull();
                continue;
            }
            try {
                decoders[i].decode(line, starts[i], lengths[i], out);
            } catch (DataException e) {
                throw e.inColumn(i);
            }
        }
    }

    @Override
    public boolean isNullFromEnd(int number) {
        return lengths[lengths.length - number] < 0;
    }

    @Override
    public List<@Nullable String> original() {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < starts.length; i++) {
            values.add(lengths[i] < 0 ? null : new String(line, starts[i], lengths[i], UTF_8));
        }
        return values;
    }

    /** Unescapes a field in place, and returns the position of the tab or line feed that ends it. */
    private int cut(int field, int start) {
        byte[] bytes = line;
        starts[field] = start;
        if (bytes[start] == '\\' && bytes[start + 1] == 'N') {
            lengths[field] = -1;
            return start + 2;
        }
        int read = start;
        int write = start;
        for (byte next = bytes[read]; next != '\t' && next != '\n'; next = bytes[++read]) {
            bytes[write++] = next == '\\' ? unescape(bytes[++read]) : next;
        }
        lengths[field] = write - start;
        return read;
    }

    private static byte unescape(byte letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 0x0b;
            default -> letter;
        };
    }
}
