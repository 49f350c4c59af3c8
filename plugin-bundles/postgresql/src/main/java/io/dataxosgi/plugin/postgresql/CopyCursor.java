package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.copy.CopyOut;

/** The rows of {@code COPY TO} in text format. */
final class CopyCursor extends CopyOutCursor {
    private final Decoder[] decoders;

    private byte[] line = {};

    CopyCursor(CopyOut copy, List<Decoder> decoders) {
        super(copy);
        this.decoders = decoders.toArray(Decoder[]::new);
    }

    @Override
    public boolean next() throws SQLException {
        byte[] next = copy.readFromCopy();
        if (next == null) {
            return false;
        }
        line = next;
        int at = 0;
        for (int i = 0; i < lengths.length; i++) {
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
    String spell(int column) {
        return new String(line, starts[column], lengths[column], UTF_8);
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
