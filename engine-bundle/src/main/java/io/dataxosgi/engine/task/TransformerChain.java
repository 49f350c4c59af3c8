package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The transformers of one attempt, which run in order on the reader's thread. */
final class TransformerChain {
    private static final int EXACTLY_TIMED = 1024;

    /** After those, one row in so many stands for all: the clock takes as long as a transformer. It is prime, as data has cycles. */
    private static final int TIMING_STRIDE = 31;

    private final TaskAttempt attempt;
    private final List<BoundPlugin<Transformer>> transformers;
    private final List<Transformer.Step> steps = new ArrayList<>();
    private int current;
    private long rows;

    TransformerChain(TaskAttempt attempt) {
        this.attempt = attempt;
        this.transformers = attempt.job.transformers();
    }

    void open(TaskContext context) {
        Optional<Schema> rows = Optional.ofNullable(attempt.plan.input());
        for (BoundPlugin<Transformer> transformer : transformers) {
            Optional<Schema> before = rows;
            Transformer plugin = transformer.plugin();
            steps.add(transformer.call(
                    "step",
                    () -> before.isPresent()
                            ? plugin.step(transformer.config(), before.get(), context)
                            : plugin.step(transformer.config(), context)));
            if (steps.size() < transformers.size()) {
                rows = before.flatMap(schema ->
                        transformer.call("step", () -> plugin.schemaAfter(transformer.config(), schema, context)));
            }
        }
    }

    boolean isEmpty() {
        return transformers.isEmpty();
    }

    /**
     * Runs the steps until one drops the row.
     *
     * @return whether the row goes on
     * @throws DataException if the {@linkplain #currentName current} step finds it dirty
     */
    boolean apply(EditableRow row) {
        Thread thread = Thread.currentThread();
        ClassLoader readers = thread.getContextClassLoader();
        int weight = ++rows <= EXACTLY_TIMED ? 1 : rows % TIMING_STRIDE == 0 ? TIMING_STRIDE : 0;
        long start = weight == 0 ? 0 : System.nanoTime();
        try {
            for (current = 0; current < steps.size(); current++) {
                thread.setContextClassLoader(transformers.get(current).loader());
                if (!steps.get(current).apply(row)) {
                    return false;
                }
            }
            return true;
        } catch (DataException e) {
            throw e;
        } catch (Exception | LinkageError | StackOverflowError e) {
            RuntimeException failure = Failures.attribute(currentName(), "apply", e);
            // It passes through the reader's code, which must not get to hide it.
            attempt.fail(failure);
            throw failure;
        } finally {
            thread.setContextClassLoader(readers);
            if (weight > 0) {
                attempt.counters.add(Counter.TRANSFORM_NANOS, weight * (System.nanoTime() - start));
            }
        }
    }

    String currentName() {
        return transformers.get(current).name();
    }

    void close() {
        for (int i = steps.size() - 1; i >= 0; i--) {
            attempt.close(transformers.get(i), steps.get(i));
        }
    }
}
