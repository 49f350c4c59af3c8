package io.dataxosgi.kit.jdbc.guarantee;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.PreSqlRunner;
import io.dataxosgi.kit.jdbc.write.RowWriter;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;

/** A load with no guarantee: it runs the writer's SQL, and its tasks commit as they go. */
public final class DirectJob extends WriteJob {
    private final ForeignKeyOrder order;
    private boolean staged;

    public DirectJob(DestinationChecker checker, Callable<AutoCloseable> setUp, JobContext context) {
        super(checker, setUp, context);
        // No lock keeps two such loads of one job apart, so each names its own staging tables.
        UUID load = UUID.nameUUIDFromBytes((context.jobId() + context.loadId()).getBytes(UTF_8));
        order = new ForeignKeyOrder(checker, context, HexFormat.of().toHexDigits(load.getMostSignificantBits()));
        checker.checkBeforePreSql();
    }

    @Override
    public Writer.Delivery delivery() {
        return checker.isRepeatable() ? Writer.Delivery.IDEMPOTENT : Writer.Delivery.DIRECT;
    }

    @Override
    public Optional<Writer.Job> asResumable() {
        return destinations.first().dialect().guarantees().map(guarantees -> new ResumableJob(checker, setUp, context));
    }

    /** With several tables preSql waits for {@link #split}, so that none is emptied for a job that cannot pair them. */
    @Override
    public void prepare() throws Exception {
        super.prepare();
        if (context.isRestarted()) {
            new Ledgers(checker, context).discardOthers();
        }
        if (destinations.all().size() == 1) {
            runPreSql();
        }
    }

    @Override
    public List<Split> split(List<Split> sources) {
        List<Destination> paired = destinations.pair(sources);
        if (destinations.all().size() > 1) {
            runPreSql();
        }
        List<Split> splits = order.splits(paired);
        staged =
                ForeignKeyOrder.hasWaitingRows(splits.stream().map(Split::state).toList());
        return splits;
    }

    @Override
    public void settle(List<State> receipts) {
        if (ForeignKeyOrder.hasWaitingRows(receipts)) {
            destinations.first().with(Session.Purpose.LOAD, "cannot publish the rows", session -> {
                session.connection().beginTransactions();
                order.publish(session, receipts);
                RowWriter.commit(session);
            });
            dropStaging();
        }
        advanceSequences(destinations.all());
    }

    @Override
    public void abort() {
        if (staged) {
            dropStaging();
        }
    }

    private void dropStaging() {
        Database database = destinations.first();
        database.with(
                Session.Purpose.CHANGE,
                "cannot clear the staged rows",
                session -> StagingTable.dropAll(session, database, order.owner()));
    }

    private void runPreSql() {
        prepareTables(database -> database.with(
                Session.Purpose.CHANGE,
                "cannot run preSql",
                session -> new PreSqlRunner(destinations, database, session).run()));
    }
}
