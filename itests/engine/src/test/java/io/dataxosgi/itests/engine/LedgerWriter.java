package io.dataxosgi.itests.engine;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** A target in memory with a ledger, which a test can fail at any step. It rejects the numbers that end in 7. */
final class LedgerWriter implements Writer {
    final List<Long> rows = new CopyOnWriteArrayList<>();
    final List<String> steps = new CopyOnWriteArrayList<>();
    final Map<String, Sealed> ledger = new ConcurrentHashMap<>();

    /** Called with the name of each step. */
    volatile Consumer<String> before = step -> {};

    /** The numbers that it drops without an error. */
    volatile LongPredicate passesOver = number -> false;

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Keeps numbers.").giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public Job job(Config config, JobContext context) {
        return new Job() {
            @Override
            public void prepare() {
                step("prepare");
            }

            @Override
            public void commit(List<State> receipts) {
                step("commit");
            }

            @Override
            public void abort() {
                step("abort");
            }

            @Override
            public void post() {
                step("post");
            }
        };
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(new Job() {});
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        String key = context.loadId() + "/" + context.taskId();
        List<Long> pending = new ArrayList<>();
        return new Task() {
            @Override
            public Optional<Sealed> resume(Optional<Sealed> journalled) {
                return Optional.ofNullable(ledger.get(key));
            }

            @Override
            public void write(RowBatch batch) {
                before.accept("write");
                for (Row row : batch) {
                    if (row.asLong(0) % 10 == 7) {
                        context.reject(row, new DataException("refused", "it is " + row.asLong(0)));
                    } else if (passesOver.test(row.asLong(0))) {
                        context.filtered(1);
                    } else {
                        pending.add(row.asLong(0));
                    }
                }
            }

            @Override
            public State seal(Checkpoint checkpoint) {
                before.accept("seal");
                ledger.put(key, new Sealed(checkpoint.token(), State.EMPTY));
                rows.addAll(pending);
                pending.clear();
                before.accept("sealed");
                return State.EMPTY;
            }
        };
    }

    /** Fails the n-th next time that a step is reached, counted from 1. */
    void failAt(String step, int time, RuntimeException failure) {
        AtomicInteger left = new AtomicInteger(time);
        before = reached -> {
            if (reached.equals(step) && left.decrementAndGet() == 0) {
                throw failure;
            }
        };
    }

    private void step(String name) {
        steps.add(name);
        before.accept(name);
    }
}
