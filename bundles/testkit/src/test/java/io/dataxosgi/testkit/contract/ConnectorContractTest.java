package io.dataxosgi.testkit.contract;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A connector with a reader alone passes the contract, and one with a fault does not. */
class ConnectorContractTest implements ConnectorContract {
    private TestEngine engine;
    private int tables;
    private int overlap;
    private Writer.Delivery carelessWriter;

    @BeforeEach
    void startEngine(@TempDir Path folder) {
        engine = new TestEngine(folder);
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> columns) {
        List<List<?>> rows = Collections.synchronizedList(new ArrayList<>());
        String name = "list" + tables++;
        engine.with(name + "reader", new ListReader(rows, overlap));
        engine.with(name + "writer", new CarelessWriter(rows, carelessWriter));
        Table table = carelessWriter == null ? Table.filledBy(rows::addAll) : Table.writtenBy(name + "writer", "{}");
        return table.readBy(name + "reader", "{}");
    }

    @Override
    public Writer.Delivery delivery() {
        return carelessWriter;
    }

    @Test
    void splitsThatOverlapAreFound() {
        overlap = 1;
        assertFails(this::splitsCoverEachRowOnce, "the rows on 3 channels");
    }

    @Test
    void valuesThatChangeAreFound() {
        carelessWriter = Writer.Delivery.DIRECT;
        assertFails(() -> everyValueComesBackAsItWasOrItsRowIsDirty(Kind.TEXT), "String <it's>");
    }

    @Test
    void deliveryThatIsPromisedAndNotKeptIsFound() {
        carelessWriter = Writer.Delivery.IDEMPOTENT;
        assertFails(this::secondAttemptAtATaskDoublesNoRow, "row 1");
        carelessWriter = Writer.Delivery.STAGED;
        assertFails(
                () -> writerThatIsStoppedLeavesOnlyWholeRowsAndNoneIfItStagesThem(Interruption.CANCELLATION), "row 11");
    }

    private static void assertFails(ThrowingCallable test, String message) {
        assertThatExceptionOfType(AssertionError.class).isThrownBy(test).withMessageContaining(message);
    }

    private record ListReader(List<List<?>> rows, int overlap) implements Reader {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of("Reads a list.");
        }

        @Override
        public Job job(Config config, JobContext context) {
            return advice -> IntStream.range(0, advice)
                    .mapToObj(part -> Split.of(State.EMPTY
                            .with("from", Math.max(0, rows.size() * part / advice - overlap))
                            .with("to", rows.size() * (part + 1) / advice)))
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

    /** Strips text, and appends at once whatever it declares. */
    private record CarelessWriter(List<List<?>> rows, Delivery declared) implements Writer {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of("Adds to a list.");
        }

        @Override
        public Job job(Config config, JobContext context) {
            return new Job() {
                @Override
                public Delivery delivery() {
                    return declared;
                }
            };
        }

        @Override
        public Task task(Config config, State split, WriteContext context) {
            return batch -> batch.forEach(row -> rows.add(TestEngine.row(
                    row.value(0), row.isNull(1) ? null : row.asString(1).strip())));
        }
    }
}
