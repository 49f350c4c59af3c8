package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.row.DataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The loaders for one table over one connection. */
public record TableLoaders(
        Session session,
        InsertTarget target,
        RowEncoder encoder,
        Optional<RowLoader> bulk,
        RowLoader inserts,
        BatchWriter.Limits limits) {

    /** Why the database refused the last row of the inserts, which was alone in its batch. */
    DataException dirty(SQLException error) {
        return dirty(error, inserts.lastValues());
    }

    DataException dirty(SQLException error, List<@Nullable Object> values) {
        return new BadColumnFinder(target.columns(), values)
                .place(session.classify(error).dirty(error), encoder::cell);
    }
}
