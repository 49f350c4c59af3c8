package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.kit.jdbc.write.RowValues;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.Checkpoint;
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
    private final WriterSplit split;
    private final WriteContext context;
    private final Ledger ledger;
    private final String attempt;
    private final TableLoaders loaders;
    private final Session session;
    private final BatchTransactions.Saved transactions;
    private final BatchWriter writer;
    private Optional<SampleRow> sample = Optional.empty();
    private long nextRow;
    private boolean claimed;
    private boolean unsealed;
    private boolean finished;

    public LedgerTask(WriterSplit split, WriteContext context) {
        this.split = split;
        this.context = context;
        ledger = Ledger.of(split.database(), context);
        attempt = context.runId() + "/" + context.attempt();
        loaders = split.connect(opened -> StagingTable.loaders(split, opened, () -> nextRow++));
        session = loaders.session();
        transactions = new BatchTransactions.Saved(session);
        writer = new BatchWriter(loaders, transactions, context);
        // An upsert may overwrite its own rows.
        if (split.staging().isEmpty() && !loaders.target().mode().isUpsert()) {
            RowValues values = new RowValues(loaders.encoder());
            TypeMappings types = split.destination().dialect().types();
            writer.onKept(row ->
                    sample = sample.or(() -> Optional.of(SampleRow.of(values.of(row), loaders.target(), types))));
        }
    }

    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        try {
            // The very first attempt has no other to end, so its first commit can be its claim.
            claimed = !context.isFirstAttempt();
            Optional<String> token = Optional.empty();
            if (claimed) {
                token = ledger.claim(session, context.taskId(), attempt);
            } else {
                session.connection().beginTransactions();
                ledger.enlist(session, context.taskId());
            }
            if (!split.staging().isEmpty()) {
                nextRow = token.isEmpty()
                        ? StagingTable.firstOf(context.taskId())
                        : StagingTable.of(split).next(session, context.taskId());
            }
            begin();
            sample = token.isEmpty()
                    ? Optional.empty()
                    : journalled.map(Sealed::receipt).flatMap(SampleRow::in);
            return token.map(text -> new Sealed(text, receipt()));
        } catch (SQLException e) {
            throw split.destination().cannotWrite(e);
        }
    }

    @Override
    public void write(RowBatch batch) {
        unsealed = true;
        try {
            for (Row row : batch) {
                writer.add(split.checked(row));
            }
        } catch (SQLException e) {
            throw split.destination().cannotWrite(e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            writer.flush();
            if (claimed) {
                ledger.commit(session, context.taskId(), attempt, checkpoint.token());
            } else {
                ledger.commitFirst(session, context.taskId(), attempt, checkpoint.token());
                claimed = true;
            }
            context.written(transactions.takeKept());
            unsealed = false;
            finished = checkpoint.isLast();
            if (!finished) {
                ledger.enlist(session, context.taskId());
                begin();
            }
            return receipt();
        } catch (SQLException e) {
            throw split.destination().cannotWrite(e);
        }
    }

    @Override
    public void close() {
        if (unsealed) {
            session.drop();
        } else if (finished) {
            split.release(loaders);
        } else {
            session.close();
        }
    }

    private State receipt() {
        return sample.map(SampleRow::receipt).orElseGet(split::receipt);
    }

    private void begin() throws SQLException {
        split.database().guarantees().checkAtOnce(session);
        transactions.begin();
    }
}
