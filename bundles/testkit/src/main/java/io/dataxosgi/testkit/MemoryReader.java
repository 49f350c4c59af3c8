package io.dataxosgi.testkit;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.stream.IntStream;

/** Reads given rows, in consecutive runs of equal length. */
record MemoryReader(List<? extends List<?>> rows) implements Reader {

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads a test's rows.");
    }

    @Override
    public Job job(Config config, JobContext context) {
        long size = rows.size();
        return advice -> IntStream.range(0, advice)
                .mapToObj(i ->
                        Split.of(State.EMPTY.with("from", size * i / advice).with("to", size * (i + 1) / advice)))
                .toList();
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        return out -> {
            for (List<?> row : rows.subList((int) split.number("from"), (int) split.number("to"))) {
                row.forEach(out::add);
                out.send();
            }
        };
    }
}
