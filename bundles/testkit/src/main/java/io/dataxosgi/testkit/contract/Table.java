package io.dataxosgi.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * A table, collection, index or folder, with the way in and the way out. For a connector that has only one side, the
 * test supplies the other, and the contract skips what does not apply.
 *
 * <pre>{@code
 * Table.writtenBy("mywriter", "{'path': 'a'}").readBy("myreader", "{'path': 'a'}")
 * Table.writtenBy("mywriter", "{'index': 'a'}").readBy(() -> server.rowsOf("a"))
 * Table.filledBy(rows -> server.put("a", rows)).readBy("myreader", "{'topic': 'a'}")
 * }</pre>
 */
public final class Table {
    private record PluginEntry(String plugin, String parameter) {}

    private @Nullable PluginEntry writer;
    private @Nullable PluginEntry reader;
    private @Nullable ThrowingConsumer<List<? extends List<?>>> filler;
    private @Nullable Callable<List<? extends List<?>>> fetcher;

    private Table() {}

    /** Several jobs may run with these parameters. Their rows must be readable as soon as they have ended. */
    public static Table writtenBy(String writer, String parameter) {
        Table table = new Table();
        table.writer = new PluginEntry(writer, parameter);
        return table;
    }

    /** For a connector without a writer. */
    public static Table filledBy(ThrowingConsumer<List<? extends List<?>>> filler) {
        Table table = new Table();
        table.filler = filler;
        return table;
    }

    /** The parameters must give every column, in order, and let the reader split by the first. */
    public Table readBy(String reader, String parameter) {
        this.reader = new PluginEntry(reader, parameter);
        return this;
    }

    /** For a connector without a reader. The rows may come in any order. */
    public Table readBy(Callable<List<? extends List<?>>> fetcher) {
        this.fetcher = fetcher;
        return this;
    }

    boolean hasReader() {
        return reader != null;
    }

    boolean hasWriter() {
        return writer != null;
    }

    /** Completes a job with the writer. */
    TestJob takes(TestJob job) {
        assumeTrue(hasWriter(), "the connector has no writer");
        return job.to(requireNonNull(writer).plugin(), writer.parameter());
    }

    /** A job that reads every row. */
    TestJob source() throws Exception {
        return reader == null
                ? TestJob.fromRows(requireNonNull(fetcher, "call readBy").call())
                : TestJob.from(reader.plugin(), reader.parameter());
    }

    Table fill(TestEngine engine, List<? extends List<?>> rows, int channels) throws Throwable {
        if (filler != null) {
            filler.accept(rows);
        } else {
            TestJob job = takes(TestJob.fromRows(rows)).channels(channels);
            assertThat(engine.run(job).assertSucceeded().dirtyRows()).isEmpty();
        }
        return this;
    }
}
