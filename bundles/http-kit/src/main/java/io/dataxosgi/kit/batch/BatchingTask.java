package io.dataxosgi.kit.batch;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowBuffer;

/** Gathers rows into a request, and keeps them until it is answered, so that a refused one can be rejected. */
public abstract class BatchingTask implements Writer.Task {
    protected final WriteContext context;

    /** The rows of the request, in order. */
    protected final RowBuffer rows;

    protected BatchingTask(WriteContext context) {
        this.context = context;
        rows = context.newBuffer();
    }

    /** @param things what the target has for each value, such as "fields" */
    public static JobException wrongWidth(Config config, Parameter<?> list, int values, int listed, String things) {
        return config.error(
                list,
                "a row has " + values + " values, but " + listed + " " + things
                        + " are to be written; list as many columns in the writer as in the reader");
    }

    /** Adds a row to the request, or throws {@link DataException} to have it rejected. It may {@link #flush} first. */
    protected abstract void add(Row row) throws InterruptedException;

    protected abstract boolean isFull();

    /** Sends the request unless it is empty, accounts for each of its rows, and begins the next. */
    protected abstract void sendRequest() throws InterruptedException;

    @Override
    public void write(RowBatch batch) throws InterruptedException {
        for (Row row : batch) {
            try {
                add(row);
            } catch (DataException e) {
                context.reject(row, e);
                continue;
            }
            rows.add(row);
            if (isFull()) {
                flush();
            }
        }
    }

    @Override
    public final State seal(Checkpoint checkpoint) throws InterruptedException {
        flush();
        return State.EMPTY;
    }

    protected final void flush() throws InterruptedException {
        sendRequest();
        rows.clear();
    }
}
