package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.Optional;

/** Reads one range of a table, or one query. */
public record ReadTask(JdbcSource source, State split, TaskContext context) implements Reader.Task {
    @Override
    public void read(RowSender out) {
        Database database = source.database();
        ReadOptions options = ReaderParameters.options(database.config(), database.isSameProduct());
        out.source(source.name());
        boolean tidy = source instanceof JdbcSource.Table && options.encoding().isEmpty();
        try {
            ReadSnapshot.read(source, context, tidy, session -> {
                Optional<OrderedRead> ordered =
                        context.guarantee() == Guarantee.RESUMABLE && source instanceof JdbcSource.Table table
                                ? OrderedRead.of(
                                        session,
                                        table,
                                        TableIncrement.forTask(split),
                                        ReaderParameters.wantsCheckpoints(database.config(), context))
                                : Optional.empty();
                if (ordered.isPresent()) {
                    ordered.get().send(options, out);
                } else {
                    String query = source.sql(split.text(ReadJob.RANGE));
                    source.dialect().read(session, query, options).sendAll(out);
                }
            });
        } catch (SQLException e) {
            throw database.failure(source.place(), "cannot read " + source.name(), e);
        }
    }
}
