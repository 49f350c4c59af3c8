package io.dataxosgi.kit.jdbc.verify;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.kit.jdbc.write.StagingColumns;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Passes rows through a temporary table with a target's types, and sends on what comes back: the same values, in the target's spelling. */
final class ConvertTask implements Writer.Task {

    private static final long MOST_HELD_BYTES = 32 << 20;

    private final WriterSplit split;
    private final GuaranteeSupport.TemporaryTable temporary;
    private final String table;
    private final RowSender out;
    private final TableLoaders loaders;
    private final Session session;
    private final BatchTransactions.Saved transactions;
    private final BatchWriter writer;
    private final LossyValues lossy;
    private String creation = "";
    private long heldBytes;

    ConvertTask(WriterSplit split, InsertTarget target, WriteContext context, RowSender out) {
        this.split = split;
        this.out = out;
        temporary = split.database().guarantees().temporaryTable();
        table = temporary.prefix() + "datax_verify";
        lossy = new LossyValues(target.columns().size(), context);
        loaders = split.connect(opened -> open(opened, target));
        session = loaders.session();
        transactions = new BatchTransactions.Saved(session);
        writer = new BatchWriter(loaders, transactions, context);
    }

    private TableLoaders open(Session opened, InsertTarget target) {
        try {

            GuaranteeSupport guarantees = split.database().guarantees();
            List<String> types = new ArrayList<>(guarantees.columnTypes(opened, target));
            types.addAll(LossyValues.types(guarantees.ownTypes()));
            creation = temporary.create() + " " + table + " (" + StagingColumns.definitions(types) + ")"
                    + temporary.options();
            if (temporary.clear().isEmpty()) {
                opened.connection().beginTransactions();
            }
            opened.execute(creation);
            TableLoaders ways = split.loaders(
                    opened,
                    StagingColumns.describe(opened, split.database().dialect().catalog(), table),
                    lossy);
            opened.connection().beginTransactions();
            return ways;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void write(RowBatch batch) {
        try {
            if (heldBytes == 0) {
                transactions.begin();
            }
            for (Row row : batch) {
                writer.add(split.checked(row));
            }
            heldBytes += batch.memorySize();
            if (heldBytes >= MOST_HELD_BYTES) {
                drain();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            drain();
            return State.EMPTY;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void drain() throws SQLException {
        writer.flush();
        for (String query : lossy.takeQueries(table)) {
            split.database().dialect().read(session, query, ReadOptions.EXACT).sendAll(out);
        }
        if (temporary.clear().isPresent()) {
            session.execute(temporary.clear().get() + " " + table);
            session.connection().commit();
        } else {
            session.connection().rollback();
            session.execute(creation);
        }
        heldBytes = 0;
    }

    @Override
    public void close() {
        session.drop();
    }

    private JobException failure(SQLException cause) {
        String what = "cannot use the temporary table in which verify converts the rows";
        return split.database().failure(what, cause, "verify against a server that allows one");
    }
}
