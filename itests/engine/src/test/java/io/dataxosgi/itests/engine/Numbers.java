package io.dataxosgi.itests.engine;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import java.util.List;
import java.util.function.LongConsumer;

/** A source of the numbers from 0 that can go on after any of them. It rejects those that end in 3. */
final class Numbers implements Reader {
    static final Parameter<Long> COUNT =
            Parameter.longInteger("count", "For each of two tasks.", 0, 1000).orElse(20L);

    /** Called before each number. */
    volatile LongConsumer before = number -> {};

    volatile PluginSpec spec = PluginSpec.of(
            "Counts.",
            COUNT,
            Parameter.text("url", "Unused.").location(),
            Parameter.text("key", "Unused.").secret());

    @Override
    public PluginSpec spec() {
        return spec;
    }

    @Override
    public Job job(Config config, JobContext context) {
        long count = config.get(COUNT);
        return advice -> List.of(Split.of(range(0, count)), Split.of(range(count, 2 * count)));
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        return out -> {
            out.source("numbers", List.of("n"));
            for (long n = split.number("from"); n < split.number("to"); n++) {
                before.accept(n);
                out.line(n + 1);
                context.message("read", Long.toString(n));
                if (n % 10 == 3) {
                    out.reject(new DataException("unlucky", "").inColumn(0), List.of("x" + n));
                } else {
                    out.addLong(n);
                    out.send();
                }
                if (n % 4 == 0) {
                    out.mark(range(n + 1, split.number("to")));
                }
            }
        };
    }

    private static State range(long from, long to) {
        return State.EMPTY.with("from", from).with("to", to);
    }
}
