package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;

/** For tables that a rollback does not restore. A failed batch could not be repeated, so each row goes alone. */
public final class SingleRowWriter implements RowWriter {
    private final TableLoaders loaders;
    private final WriteContext context;
    private int uncommitted;

    public SingleRowWriter(TableLoaders loaders, WriteContext context) {
        this.loaders = loaders;
        this.context = context;
    }

    @Override
    public void add(Row row) throws SQLException {
        RowLoader inserts = loaders.inserts();
        try {
            inserts.add(row);
            inserts.finish();
            uncommitted += 1 - inserts.passedOver();
            context.filtered(inserts.passedOver());
        } catch (DataException e) {
            context.reject(row, e);
        } catch (SQLException e) {
            if (!loaders.session().classify(e).isInData()) {
                throw e;
            }
            context.reject(row, loaders.dirty(e));
        }
        if (uncommitted >= loaders.limits().insertRows()) {
            flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        RowWriter.commit(loaders.session());
        context.written(uncommitted);
        uncommitted = 0;
    }
}
