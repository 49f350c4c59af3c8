package io.dataxosgi.engine.preview;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.connector.ReaderJob;
import io.dataxosgi.engine.execution.Phases;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.transfer.Transfer;
import io.dataxosgi.engine.transfer.TransferPlan;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs a job's reader and transformers on one channel, with no writer, until there are enough rows. */
public final class Preview {
    private static final int MOST_CELL_CHARACTERS = 1000;

    private final RunContext run;
    private final int mostRows;
    private final Cancellation enough = new Cancellation();
    private final List<List<@Nullable String>> rows = new ArrayList<>();
    private List<String> columns = List.of();

    public Preview(RunContext run, int mostRows) {
        this.run = run;
        this.mostRows = mostRows;
    }

    /** The reader's {@code post} is left out: it must not take the source for read. */
    public void show() {
        Job real = JobOpener.open(run).jobs().get(0).inspected();
        JobState state = new JobState(run, real);
        Job job = real.writtenBy(new RowKeeper()).with(real.settings().onOneChannel());
        Connectors connectors = new Connectors(job, state);
        Phases phases = run.phases();
        try (Context.Registration link = run.handle().cancellation().onCancel(enough::cancel, run.log())) {
            phases.run("init", () -> {
                connectors.init();
                connectors.reader().startIncrement(state.watermarks(), true);
            });
            phases.run("prepare", connectors.reader()::prepare);
            TransferPlan plan =
                    TransferPlan.of(job, connectors, phases.call("split", connectors::split), Placement.HERE);
            phases.run("schedule", () -> Transfer.inspect(job, connectors.journal(), plan, enough));
        } catch (CancellationException e) {
            if (!isFull()) {
                throw e;
            }
        } finally {
            phases.runRegardless("destroy", connectors::destroy);
        }
        run.request().listener().preview(columns, rows);
    }

    private final class RowKeeper implements Writer {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of("Keeps the first rows.");
        }

        @Override
        public Writer.Job job(Config config, JobContext context) {
            columns = context.sourceSchemas().stream()
                    .limit(1)
                    .flatMap(schema -> ReaderJob.columnsOf(schema).stream())
                    .toList();
            return new Writer.Job() {};
        }

        @Override
        public Task task(Config config, State split, WriteContext context) {
            return Preview.this::keep;
        }
    }

    private synchronized void keep(RowBatch batch) {
        for (int i = 0; i < batch.size() && !isFull(); i++) {
            Row row = batch.row(i);
            List<@Nullable String> cells = new ArrayList<>();
            for (int column = 0; column < row.width(); column++) {
                cells.add(row.isNull(column) ? null : text(row, column));
            }
            rows.add(cells);
        }
        if (isFull()) {
            enough.cancel();
        }
    }

    private static String text(Row row, int column) {
        String text = row.kind(column) == Kind.BYTES
                ? "0x" + HexFormat.of().formatHex(row.asBytes(column))
                : row.asString(column);
        return text.length() > MOST_CELL_CHARACTERS ? text.substring(0, MOST_CELL_CHARACTERS) + "..." : text;
    }

    private synchronized boolean isFull() {
        return rows.size() >= mostRows;
    }
}
