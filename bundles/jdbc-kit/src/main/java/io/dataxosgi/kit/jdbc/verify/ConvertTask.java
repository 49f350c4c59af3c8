package io.dataxosgi.kit.jdbc.verify;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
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

    private final WriterSplit assignment;
    private final RowSender out;
    private final TableLoaders outlet;
    private final Session session;
    private final BatchTransactions.Saved batches;
    private final BatchWriter store;
    private final LossyValues unkept;
    private String creation = "";
    private long heldBytes;

    ConvertTask(WriterSplit assignment, InsertTarget target, WriteContext context, RowSender out) {
        this.assignment = assignment;
        this.out = out;
        unkept = new LossyValues(target.columns().size(), context);
        outlet = assignment.connect(context, opened -> open(opened, target));
        session = outlet.session();
        batches = new BatchTransactions.Saved(session);
        store = new BatchWriter(outlet, batches, context);
    }

    private TableLoaders open(Session opened, InsertTarget target) {
        try {
            GuaranteeSupport safeguards = opened.safeguards();
            List<String> types = new ArrayList<>(safeguards.columnTypes(opened, target));
            types.addAll(LossyValues.types(safeguards));
            creation = safeguards.temporaryTable(table(opened), StagingColumns.definitions(types));
            if (!safeguards.keepsTemporaryTables()) {
                opened.beginTransactions();
            }
            opened.execute(creation);
            TableLoaders ways = TableLoaders.open(
                    opened,
                    StagingColumns.describe(opened, table(opened)).leavingOut(assignment.leftOut()),
                    assignment,
                    unkept);
            opened.beginTransactions();
            return ways;
        } catch (SQLException e) {
            throw failure(assignment, e);
        }
    }

    @Override
    public void write(RowBatch batch) {
        try {
            if (heldBytes == 0) {
                batches.begin();
            }
            for (Row row : batch) {
                store.add(assignment.checked(row, outlet));
            }
            heldBytes += batch.memorySize();
            if (heldBytes >= MOST_HELD_BYTES) {
                drain();
            }
        } catch (SQLException e) {
            throw failure(assignment, e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            drain();
            return State.EMPTY;
        } catch (SQLException e) {
            throw failure(assignment, e);
        }
    }

    private void drain() throws SQLException {
        store.flush();
        for (String query : unkept.takeQueries(table(session))) {
            session.dialect().open(session, query, ReadOptions.EXACT).sendAll(out);
        }
        if (session.safeguards().keepsTemporaryTables()) {
            session.execute(session.safeguards().emptying(table(session)));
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

    private static String table(Session session) {
        return session.safeguards().temporaryName("datax_verify");
    }

    private static JobException failure(WriterSplit assignment, SQLException cause) {
        Database database = assignment.database();
        return database.failure(
                database.entry().place(),
                "cannot use the temporary table in which verify converts the rows",
                cause,
                "verify against a server that allows one");
    }
}
