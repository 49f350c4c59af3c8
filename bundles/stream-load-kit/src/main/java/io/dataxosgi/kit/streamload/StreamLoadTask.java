package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.batch.BatchingTask;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.write.Quarters;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Writes rows in loads. The server says only how many rows of a load are bad, so one that it refuses is repeated in
 * ever smaller parts, until they are known.
 */
final class StreamLoadTask extends BatchingTask {
    static final Parameter<Integer> MAX_BATCH_ROWS = Parameter.integer(
                    "maxBatchRows", "The most rows in one load.", 1, Integer.MAX_VALUE)
            .orElse(500_000)
            .changeable();

    /** In a split. */
    static final String COLUMNS = "columns";

    static final String TYPES = "types";
    static final String TASKS = "tasks";

    private static final long LEAST_BATCH_BYTES = 2 << 20;

    private final Config config;
    private final int width;
    private final int mostRows;
    private final long mostBytes;
    private final long flushNanos;
    private final StreamLoadFormat format;
    private final CellFormatter formatter;
    private final StreamLoadClient client;
    private final WriteBuffer body = new WriteBuffer();
    private long begun = System.nanoTime();

    StreamLoadTask(Product product, Config config, State split, WriteContext context) {
        super(context);
        this.config = config;
        List<String> columns = split.list(COLUMNS, String.class);
        width = columns.size();
        mostRows = config.get(MAX_BATCH_ROWS);
        mostBytes = Math.min(config.get(product.batchBytes()), affordableBytes(split.number(TASKS)));
        flushNanos = TimeUnit.MILLISECONDS.toNanos(config.get(product.flushInterval()));
        format = new StreamLoadFormat(product, config, columns);
        formatter = new CellFormatter(
                columns,
                split.list(TYPES, State.class).stream().map(ColumnType::of).toList(),
                context);
        format.begin(body);
        client = new StreamLoadClient(product, config, context.taskId(), context);
    }

    /** How large a batch may grow, if each of so many tasks keeps one as rows and as a request. */
    private static long affordableBytes(long tasks) {
        return Math.max(LEAST_BATCH_BYTES, Runtime.getRuntime().maxMemory() / 8 / Math.max(4, tasks));
    }

    @Override
    public void write(RowBatch batch) throws InterruptedException {
        super.write(batch);
        if (System.nanoTime() - begun >= flushNanos) {
            flush();
        }
    }

    @Override
    protected void add(Row row) {
        if (row.width() != width) {
            throw wrongWidth(config, WriterParameters.COLUMN, row.width(), width, "columns");
        }
        format.add(row, formatter, body);
    }

    @Override
    protected boolean isFull() {
        return rows.size() >= mostRows || Math.max(body.length(), rows.memorySize() / 2) >= mostBytes;
    }

    @Override
    public void close() {
        client.close();
    }

    @Override
    protected void sendRequest() throws InterruptedException {
        if (rows.size() > 0) {
            send(0, rows.size());
        }
        format.begin(body);
        begun = System.nanoTime();
    }

    /** The body holds those rows. */
    private void send(int from, int to) throws InterruptedException {
        int count = to - from;
        format.end(body);
        StreamLoadClient.Outcome outcome = client.load(format, body, count);
        if (outcome instanceof StreamLoadClient.Stored stored) {
            for (long i = 0; i < stored.filtered(); i++) {
                context.rejectUnidentified(new DataException(
                        "filtered by the server",
                        stored.details() + "; without max_filter_ratio, such rows are found and kept"));
            }
            context.filtered(stored.unselected());
            context.written(count - stored.filtered() - stored.unselected());
        } else if (outcome instanceof StreamLoadClient.Refused refused) {
            if (count > 1 && refused.filtered() < count) {
                repeatInParts(from, to);
                return;
            }
            for (int i = from; i < to; i++) {
                context.reject(rows.row(i), new DataException("the server refuses the row", refused.details()));
            }
        }
    }

    private void repeatInParts(int from, int to) throws InterruptedException {
        for (Quarters.Run run : Quarters.of(from, to)) {
            format.begin(body);
            for (int i = run.from(); i < run.to(); i++) {
                format.add(rows.row(i), formatter, body);
            }
            send(run.from(), run.to());
        }
    }
}
