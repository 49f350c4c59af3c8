package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.plugin.postgresql.binary.BigEndian;
import io.dataxosgi.plugin.postgresql.binary.BinaryCodec;
import io.dataxosgi.plugin.postgresql.binary.BinaryType;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** The rows of {@code COPY TO} in binary. The first comes behind a header. */
final class BinaryCursor extends CopyOutCursor {
    static final String CHANGED = "its columns changed while the job was starting";

    /** A signature and flags, before the length of the rest of the header. */
    private static final int HEADER_START = 15;

    private final List<Column> columns;
    private final BinaryType[] types;
    private final ZoneId zone;
    private final boolean encoded;

    private byte[] row = {};
    private @Nullable BinaryCodec codec;

    /** Rows are sent {@code encoded} to a writer that is likely to take them as they are. */
    BinaryCursor(CopyOut copy, List<Column> columns, List<BinaryType> types, ZoneId zone, boolean encoded) {
        super(copy);
        this.columns = columns;
        this.encoded = encoded;

        this.types = types.toArray(BinaryType[]::new);
        this.zone = zone;
    }

    @Override
    public boolean next() throws SQLException {
        for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
            int at = row.length == 0 ? HEADER_START + Integer.BYTES + BigEndian.getInt(message, HEADER_START) : 0;
            row = message;
            if (at < message.length && BigEndian.getShort(message, at) >= 0) {
                cut(at + Short.BYTES);
                return true;
            }
        }
        return false;
    }

    private void cut(int start) throws SQLException {
        int at = start;
        for (int i = 0; i < types.length; i++) {
            int length = BigEndian.getInt(row, at);
            int width = types[i].width();
            if (length != width && width > 0 && length >= 0) {
                throw new SQLException(CHANGED);
            }
            lengths[i] = length;
            starts[i] = at + Integer.BYTES;
            at += Integer.BYTES + Math.max(0, length);
        }
        starts[types.length] = at + Integer.BYTES;
        if (at != row.length) {
            throw new SQLException("the server does not send one row in each message; set bulk to false");
        }
    }

    @Override
    public void addCells(RowSender out, int hidden) {
        codec(hidden).decode(row, starts[0] - Integer.BYTES, length(hidden), out);
    }

    @Override
    public void send(RowSender out, int hidden) {
        if (encoded) {
            out.sendEncoded(codec(hidden), row, starts[0] - Integer.BYTES, length(hidden));
        } else {
            addCells(out, hidden);
            out.send();
        }
    }

    private int length(int hidden) {
        return starts[types.length - hidden] - starts[0];
    }

    private BinaryCodec codec(int hidden) {
        if (codec == null || codec.width() != types.length - hidden) {
            int width = types.length - hidden;
            codec = new BinaryCodec(columns.subList(0, width), List.of(types).subList(0, width), zone);
        }
        return codec;
    }

    /** No value in binary is dirty, so this serves only to mark a place, by integers and text. The rest is hexadecimal. */
    @Override
    String spell(int column) {
        int at = starts[column];
        int length = lengths[column];
        return switch (types[column]) {
            case INT2, INT4, INT8 -> Long.toString(BinaryCodec.whole(row, at, length));
            case TEXT -> new String(row, at, length, UTF_8);
            default -> HexFormat.of().formatHex(row, at, at + length);
        };
    }
}
