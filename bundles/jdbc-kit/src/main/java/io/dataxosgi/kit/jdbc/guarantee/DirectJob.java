package io.dataxosgi.kit.jdbc.guarantee;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.PreSqlRunner;
import io.dataxosgi.kit.jdbc.write.RowWriter;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** A load with no guarantee: it runs the writer's SQL, and its tasks commit as they go. */
public final class DirectJob implements Writer.Job {
    private final Destinations destinations;
    private final JobContext context;
    private final ForeignKeyOrder order;
    private boolean staged;

    public DirectJob(Destinations destinations, JobContext context) {
        this.destinations = destinations;
        this.context = context;
        // No lock keeps two such loads of one job apart, so each names its own staging tables.
        UUID load = UUID.nameUUIDFromBytes((context.jobId() + context.loadId()).getBytes(UTF_8));
        order = new ForeignKeyOrder(destinations, context, HexFormat.of().toHexDigits(load.getMostSignificantBits()));
        destinations.checkBeforePreSql();
    }

    @Override
    public Writer.Delivery delivery() {
        return destinations.isRepeatable() ? Writer.Delivery.IDEMPOTENT : Writer.Delivery.DIRECT;
    }

    @Override
    public Optional<Writer.Job> asResumable() {
        return destinations
                .databases()
                .get(0)
                .dialect()
                .safeguards()
                .map(safeguards -> new ResumableJob(destinations, safeguards, context));
    }

    @Override
    public boolean absorbsRepeats() {
        return destinations.isAbsorbing();
    }

    @Override
    public boolean clearsTarget() {
        return destinations.areEmptied();
    }

    @Override
    public boolean holdsAtLeast(String table, long rows) throws SQLException {
        return destinations.mayHold(table, rows);
    }

    @Override
    public OptionalLong rowsToClear(String table) throws SQLException {
        return destinations.rowsToClear(table);
    }

    @Override
    public boolean needsWholeSources() {
        return destinations.needWholeSources();
    }

    @Override
    public void preCheck() {
        destinations.preCheck();
    }

    /** With several tables preSql waits for {@link #split}, so that none is emptied for a job that cannot pair them. */
    @Override
    public void prepare() {
        if (context.isRestarted()) {
            new Ledgers(destinations, context).discardOthers();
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
        staged = ForeignKeyOrder.hasWaitingRows(splits.stream().map(Split::state).toList());
        return splits;
    }

    @Override
    public void settle(List<State> receipts) {
        if (ForeignKeyOrder.hasWaitingRows(receipts)) {
            order.database().with(SessionPurpose.LOAD, context, "cannot publish the rows", session -> {
                session.beginTransactions();
                order.publish(session, receipts);
                RowWriter.commit(session);
            });
            dropStaging();
        }
        destinations.advanceSequences();
    }

    @Override
    public void abort() {
        if (staged) {
            dropStaging();
        }
    }

    private void dropStaging() {
        Database database = order.database();
        database.with(
                SessionPurpose.CHANGE,
                context,
                "cannot clear the staged rows",
                session -> StagingTable.dropAll(session, database, order.owner()));
    }

    @Override
    public void post() {
        destinations.runPostSql();
        destinations.note();
    }

    private void runPreSql() {
        boolean shaped = destinations.shape();
        if (destinations.has(JdbcWriter.PRE_SQL)) {
            for (Database database : destinations.databases()) {
                database.with(
                        SessionPurpose.CHANGE,
                        context,
                        "cannot run preSql",
                        session -> new PreSqlRunner(destinations, database, session, context.guarantee()).run());
            }
            // It may have dropped the table, to have it created anew.
            destinations.shape();
            destinations.checkAll();
        } else if (shaped) {
            destinations.checkAll();
        }
    }
}
