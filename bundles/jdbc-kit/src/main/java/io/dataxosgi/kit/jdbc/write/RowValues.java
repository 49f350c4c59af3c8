package io.dataxosgi.kit.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.spi.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row at a time as objects, for a driver that takes no stream. */
public final class RowValues implements CellSink {
    private final RowEncoder encoder;
    private final List<@Nullable Object> values = new ArrayList<>();

    public RowValues(RowEncoder encoder) {
        this.encoder = encoder;
    }

    /** The list is reused for the next row. */
    public List<@Nullable Object> of(Row row) {
        values.clear();
        encoder.encode(row, this);
        return values;
    }

    @Override
    public void putNull() {
        values.add(null);
    }

    @Override
    public void putText(byte[] utf8, int offset, int length) {
        values.add(new String(utf8, offset, length, UTF_8));
    }

    @Override
    public void putText(String text) {
        values.add(text);
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int length) {
        values.add(Arrays.copyOfRange(bytes, offset, offset + length));
    }

    @Override
    public void putValue(Object value) {
        values.add(value);
    }
}
