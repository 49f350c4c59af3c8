package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.spi.row.DataException;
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
    private final Dialect dialect;
    private final RowValues encoded;
    private final List<Column> columns;
    private final List<Binder> binders;
    private final boolean upserts;
    private final RowEncoder encoder;
    private final SkipCounter omissions;
    private int passedOver;
    private List<@Nullable Object> values = List.of();
    /** JDBC leaves open whether a batch that failed is still there. */
    private boolean failed;

    PreparedInserts(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        this.encoder = encoder;
        encoded = new RowValues(encoder);
        dialect = session.dialect();
        columns = target.columns();
        binders = columns.stream().map(dialect::binder).toList();
        omissions = dialect.rules().omissions(session, target);
        statement = dialect.prepareInsert(session, target);
        upserts = target.mode().action() != WriteMode.Action.INSERT;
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
                throw dialect.classify(e).dirtyOrThrow(e).inColumn(encoder.cell(i));
            }
        }
        statement.addBatch();
    }

    /** What would be bound for a row. The list is reused. */
    public List<@Nullable Object> valuesOf(Row row) {
        return encoded.of(row);
    }

    @Override
    public void finish() throws SQLException {
        try {
            passedOver = (int) omissions.during(() -> IntStream.of(statement.executeBatch())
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

    /** A MERGE does not see a key that another transaction is just adding, but a second try does. */
    boolean mayLoseARace(Fault fault) {
        return upserts && fault == Fault.DUPLICATE;
    }

    /** Why the database refused the last row, which was alone in its batch. */
    DataException dirty(Fault fault, SQLException error) {
        return new BadColumnFinder(columns, values).place(fault.dirty(error), encoder::cell);
    }

    /** The same, for a row that went another way. */
    DataException dirty(SQLException verdict) {
        return new BadColumnFinder(columns, List.of()).place(dialect.classify(verdict).dirty(verdict), encoder::cell);
    }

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
