package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.sql.SQLException;
import java.util.Optional;

/** Writes one task's rows in transactions that end at checkpoints, each with its entry in the ledger. */
public final class LedgerTask implements Writer.Task {
    private final WriterSplit assignment;
    private final WriteContext context;
    private final Ledger ledger;
    private final String attempt;
    private final TableLoaders outlet;
    private final Session session;
    private final BatchTransactions.Saved batches;
    private final BatchWriter store;
    private Optional<SampleRow> sample = Optional.empty();
    private long nextRow;
    private boolean claimed;
    private boolean unsealed;
    private boolean finished;

    public LedgerTask(WriterSplit assignment, WriteContext context) {
        this.assignment = assignment;
        this.context = context;
        ledger = Ledger.of(assignment.database(), context);
        attempt = context.runId() + "/" + context.attempt();
        outlet = assignment.connect(context, opened -> assignment.outlet(opened, () -> nextRow++));
        session = outlet.session();
        batches = new BatchTransactions.Saved(session);
        store = new BatchWriter(outlet, batches, context);
        // An upsert may overwrite its own rows.
        if (assignment.staging().isEmpty() && outlet.target().mode().action() == WriteMode.Action.INSERT) {
            store.onKept(row -> sample = sample.or(
                    () -> Optional.of(SampleRow.of(outlet.inserts().valuesOf(row), outlet.target(), session))));
        }
    }

    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        try {
            // The very first attempt has no other to end, so its first commit can be its claim.
            claimed = context.attempt() > 1 || !context.loadId().equals(context.runId());
            Optional<String> token = Optional.empty();
            if (claimed) {
                token = ledger.claim(session, context.taskId(), attempt);
            } else {
                session.beginTransactions();
                ledger.enlist(session, context.taskId());
            }
            if (!assignment.staging().isEmpty()) {
                nextRow = new StagingTable(assignment.staging()).next(session, context.taskId());
            }
            begin();
            sample = token.isEmpty()
                    ? Optional.empty()
                    : journalled.map(Sealed::receipt).flatMap(SampleRow::in);
            return token.map(text -> new Sealed(text, receipt()));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void write(RowBatch batch) {
        unsealed = true;
        try {
            for (Row row : batch) {
                store.add(assignment.checked(row, outlet));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            store.flush();
            if (claimed) {
                ledger.commit(session, context.taskId(), attempt, checkpoint.token());
            } else {
                ledger.commitFirst(session, context.taskId(), attempt, checkpoint.token());
                claimed = true;
            }
            context.written(batches.takeKept());
            unsealed = false;
            finished = checkpoint.isLast();
            if (!finished) {
                ledger.enlist(session, context.taskId());
                begin();
            }
            return receipt();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        if (unsealed) {
            session.drop();
        } else if (finished) {
            assignment.release(outlet, context);
        } else {
            session.close();
        }
    }

    private State receipt() {
        return sample.map(SampleRow::receipt).orElseGet(assignment::receipt);
    }

    private void begin() throws SQLException {
        session.safeguards().checkAtOnce(session);
        batches.begin();
    }

    private JobException failure(SQLException cause) {
        return assignment.destination().cannotWrite(cause, "remove the cause and run the job again");
    }
}
