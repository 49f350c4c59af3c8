package io.dataxosgi.kit.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.Row;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as a batch of a prepared statement. */
final class Inserts implements Load, CellSink {
    private final PreparedStatement statement;
    private final RowEncoder encoder;
    private final List<@Nullable Object> values = new ArrayList<>();

    Inserts(Session session, Target target, RowEncoder encoder) throws SQLException {
        this.encoder = encoder;
        statement = session.connection().prepareStatement(session.dialect().insert(session, target, "?"));
    }

    @Override
    public void add(Row row) throws SQLException {
        values.clear();
        encoder.encode(row, this);
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
        statement.addBatch();
    }

    @Override
    public void finish() throws SQLException {
        try {
            statement.executeBatch();
        } catch (BatchUpdateException e) {
            // The wrapper's message quotes the whole statement.
            throw e.getCause() instanceof SQLException cause ? cause : e;
        }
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
    public void putNumber(Number value) {
        values.add(value);
    }
}
