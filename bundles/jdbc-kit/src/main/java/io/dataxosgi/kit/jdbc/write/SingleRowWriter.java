package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;

/** For tables that a rollback does not restore. A failed batch could not be repeated, so each row goes alone. */
public final class SingleRowWriter implements RowWriter {
    private final Session session;
    private final PreparedInserts inserts;
    private final int batchRows;
    private final WriteContext context;
    private int uncommitted;

    public SingleRowWriter(Session session, PreparedInserts inserts, int batchRows, WriteContext context) {
        this.session = session;
        this.inserts = inserts;
        this.batchRows = batchRows;
        this.context = context;
    }

    @Override
    public void add(Row row) throws SQLException {
        try {
            inserts.add(row);
            inserts.finish();
            uncommitted += 1 - inserts.passedOver();
            context.filtered(inserts.passedOver());
        } catch (DataException e) {
            context.reject(row, e);
        } catch (SQLException e) {
            Fault fault = session.dialect().classify(e);
            if (!fault.isInData()) {
                throw e;
            }
            context.reject(row, inserts.dirty(fault, e));
        }
        if (uncommitted >= batchRows) {
            flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        RowWriter.commit(session);
        context.written(uncommitted);
        uncommitted = 0;
    }
}
