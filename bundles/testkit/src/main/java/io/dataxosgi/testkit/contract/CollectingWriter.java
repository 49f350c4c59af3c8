package io.dataxosgi.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A writer that keeps what a function makes of each row. */
final class CollectingWriter<T> implements Writer {
    private static final String NAME = "contractwriter";

    private final Function<Row, T> extract;
    private final List<T> kept = Collections.synchronizedList(new ArrayList<>());
    private long tasks;

    CollectingWriter(Function<Row, T> extract) {
        this.extract = extract;
    }

    /** For {@link Samples#numbered} rows. */
    static CollectingWriter<List<Object>> ofNumbered() {
        return new CollectingWriter<>(row -> List.of(row.asLong(0), row.asString(1)));
    }

    TestRun run(TestEngine engine, TestJob source) {
        TestRun run = engine.with(NAME, this).run(source.to(NAME, "{}")).assertSucceeded();
        tasks = run.totals().get(Counter.TASKS);
        return run;
    }

    /** Reads a source that must have no dirty row. */
    List<T> readAll(TestEngine engine, TestJob source) {
        assertThat(run(engine, source).dirtyRows()).isEmpty();
        return kept;
    }

    List<T> kept() {
        return kept;
    }

    long tasks() {
        return tasks;
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Keeps rows for the contract.");
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        return batch -> batch.forEach(row -> kept.add(extract.apply(row)));
    }
}
