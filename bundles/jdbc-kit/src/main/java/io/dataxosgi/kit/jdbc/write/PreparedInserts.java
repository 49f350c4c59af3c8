package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.spi.row.Row;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as a batch of a prepared statement. */
public final class PreparedInserts implements RowLoader {
    private final PreparedStatement statement;
    private final Session session;
    private final RowValues encoded;
    private final List<Binder> binders;
    private final RowEncoder encoder;
    private final SkipCounter skipCounter;
    private int passedOver;
    private List<@Nullable Object> values = List.of();
    /** JDBC leaves open whether a batch that failed is still there. */
    private boolean failed;

    PreparedInserts(
            Session session,
            SkipCounter skipCounter,
            PreparedStatement statement,
            RowEncoder encoder,
            List<ColumnMapping> columns) {
        this.session = session;
        this.skipCounter = skipCounter;
        this.statement = statement;
        this.encoder = encoder;
        encoded = new RowValues(encoder);
        binders = columns.stream().map(ColumnMapping::binder).toList();
    }

    @Override
    public List<@Nullable Object> lastValues() {
        return values;
    }

    @Override
    public void add(Row row) throws SQLException {
        if (failed) {
            statement.clearBatch();
            failed = false;
        }
        values = encoded.of(row);
        for (int i = 0; i < values.size(); i++) {
            try {
                binders.get(i).bind(statement, i + 1, values.get(i));
            } catch (SQLException e) {
                throw session.classify(e).dirtyOrThrow(e).inColumn(encoder.cell(i));
            }
        }
        statement.addBatch();
    }

    @Override
    public void finish() throws SQLException {
        try {
            passedOver = (int) skipCounter.during(() -> IntStream.of(statement.executeBatch())
                    .filter(count -> count == 0)
                    .count());
        } catch (SQLException e) {
            failed = true;
            throw e instanceof BatchUpdateException ? unwrap(e) : e;
        }
    }

    @Override
    public int passedOver() {
        return passedOver;
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }

    /** The wrapper's message quotes the whole statement, and its state may say no more than that a batch failed. */
    private static SQLException unwrap(SQLException batch) {
        return batch.getCause() instanceof SQLException cause
                ? cause
                : Objects.requireNonNullElse(batch.getNextException(), batch);
    }
}
