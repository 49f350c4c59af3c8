package io.dataxosgi.engine.task;

import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The transformers of one attempt, or of one table of a stream, which run in order on the reader's thread. */
public final class TransformerChain {
    private static final int EXACTLY_TIMED = 1024;

    /** After those, one row in so many stands for all: the clock takes as long as a transformer. It is prime, as data has cycles. */
    private static final int TIMING_STRIDE = 31;

    private final Consumer<Throwable> onFailure;
    private final LongConsumer onTime;
    private final List<BoundPlugin<Transformer>> transformers;
    private final List<Transformer.Step> steps = new ArrayList<>();
    private int current;
    private long rows;

    /** Tells of a step's failure, and of the nanoseconds that the steps take. */
    public TransformerChain(
            List<BoundPlugin<Transformer>> transformers, Consumer<Throwable> onFailure, LongConsumer onTime) {
        this.transformers = transformers;
        this.onFailure = onFailure;
        this.onTime = onTime;
    }

    /** The shapes of some tables' rows after all transformers; empty unless each is known. */
    public static List<Schema> schemasAfter(
            List<BoundPlugin<Transformer>> transformers, List<Schema> tables, Context context) {
        List<Schema> shapes = tables;
        for (BoundPlugin<Transformer> step : transformers) {
            List<Schema> before = shapes;
            List<Schema> after = step.call("init", () -> {
                step.plugin().checkSources(step.config(), before);
                return before.stream()
                        .flatMap(table -> step.plugin().schemaAfter(step.config(), table, context).stream())
                        .toList();
            });
            shapes = after.size() == before.size() ? after : List.of();
        }
        return shapes;
    }

    public void open(@Nullable Schema input, TaskContext context) {
        Optional<Schema> rows = Optional.ofNullable(input);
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
    public boolean apply(EditableRow row) {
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
            onFailure.accept(failure);
            throw failure;
        } finally {
            thread.setContextClassLoader(readers);
            if (weight > 0) {
                onTime.accept(weight * (System.nanoTime() - start));
            }
        }
    }

    public String currentName() {
        return transformers.get(current).name();
    }

    public void close(BiConsumer<BoundPlugin<?>, AutoCloseable> closer) {
        for (int i = steps.size() - 1; i >= 0; i--) {
            closer.accept(transformers.get(i), steps.get(i));
        }
    }
}
