package io.dataxosgi.engine.verify;

import io.dataxosgi.engine.channel.BatchView;
import io.dataxosgi.engine.channel.FileRowSpool;
import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.transfer.Transfer;
import io.dataxosgi.engine.transfer.TransferPlan;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Repairs;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the rows by which a target differs from its source, and has the writer change them. */
record Repair(RunContext run, Job job, Connectors connectors, ComparingWriter target) {
    private static final long SPOOL_BYTES = 8 << 20;

    Repair {
        if (!target.readBack().repairs()) {
            throw new JobException(job.writer().config().place()
                    + ": only the tables of one database can be repaired; run the job again instead");
        }
    }

    /**
     * Returns whether the target was changed.
     *
     * @param reading shows both sides to a pass
     * @param applies false to count only
     */
    boolean mend(Checksums checksums, Consumer<ComparisonPass> reading, boolean applies) {
        job.log().tell(Level.INFO, "the checksums differ; reading again to find the rows");
        try (DifferingRows rows = new DifferingRows(
                target.keyedTables(),
                checksums,
                () -> new FileRowSpool(new BatchView(job.environment().newConverter()), SPOOL_BYTES, () -> {}))) {
            reading.accept(rows);
            if (run.status().totals().recordsDirty() > 0) {
                throw new JobException(
                        "nothing was repaired, as the source now has rows that the target cannot take; repeat the command");
            }
            rows.pair();
            target.keyedTables().forEach(table -> check(table, rows));
            if (applies) {
                apply(rows);
            }
            target.keyedTables().forEach(table -> report(table.table(), rows, applies));
            return applies;
        } catch (IOException e) {
            throw new JobException(
                    "cannot keep the rows that differ: " + e.getMessage()
                            + "; set TMPDIR to a folder with room for them",
                    e);
        }
    }

    private void check(Schema table, Repairs rows) {
        long deletions = rows.count(table.table(), Repairs.Change.DELETE);
        if (deletions == 0) {
            return;
        }
        String start = "nothing was repaired: " + table.table() + " has " + deletions
                + (deletions == 1 ? " row" : " rows") + " that the job does not give, ";
        if (table.key().isEmpty()) {
            throw new JobException(start + "and no primary key to find them by; load that table afresh");
        }
        boolean partial = connectors.reader().increment().isPresent()
                || job.reader().parameters().stream()
                        .anyMatch(key -> key.isSelection()
                                && key.type().jsonType().equals("string")
                                && !job.reader()
                                        .config()
                                        .find(key)
                                        .map(Object::toString)
                                        .orElse("")
                                        .isBlank());
        if (partial) {
            throw new JobException(
                    start
                            + "but the job reads only a part of its source, so they may be right; repair with a job that reads all of it");
        }
    }

    private void report(String table, Repairs rows, boolean applied) {
        long[] counts = Stream.of(Repairs.Change.values())
                .mapToLong(change -> rows.count(table, change))
                .toArray();
        if (LongStream.of(counts).sum() > 0) {
            String pattern = applied
                    ? "%s: inserted %,d, updated %,d, deleted %,d"
                    : "%s: would insert %,d, update %,d, delete %,d";
            run.outcome().note(String.format(Locale.ROOT, pattern, table, counts[0], counts[1], counts[2]));
        }
    }

    /** As a task, so that it can be cancelled as any other. */
    private void apply(Repairs rows) {
        Reader changes = new Reader() {
            @Override
            public PluginSpec spec() {
                return target.spec();
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return out -> target.readBack().repair(rows, context);
            }
        };
        Transfer.inspect(
                job.between(job.writer().through(changes), List.of(), job.writer()),
                connectors.journal(),
                TransferPlan.of(job, target.ownSplits().subList(0, 1)),
                run.handle().cancellation());
    }
}
