package io.dataxosgi.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** What ends a job while the connector is in the middle of its rows. */
public enum Interruption {
    /** The plugin on the other side fails. */
    FAILURE,
    /** The user cancels the job. */
    CANCELLATION;

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String PEER = "contractpeer";
    private static final String CAUSE = "the other side broke down";
    // The channel is small, so that the connector has nearly all the rows that were sent, and not many more.
    private static final String CORE = """
            'core': {'transport': {'channel': {'capacity': 32}, 'exchanger': {'bufferSize': 8}},
                     'container': {'task': {'failOver': {'maxRetryTimes': %d, 'retryIntervalInMsec': 1}}}}""";

    /** Befalls a job once the table's writer has been sent the rows. */
    void whileWriting(TestEngine engine, Table table, List<? extends List<?>> rows) {
        AtomicBoolean reached = new AtomicBoolean();
        engine.with(PEER, new FailingReader(rows, rows.size(), () -> strike(reached)));
        conclude(
                engine.start(table.takes(TestJob.from(PEER, "{}")).top(CORE.formatted(1)), JobRequest::withRestart),
                reached);
    }

    /** Befalls a job once its reader has sent its first rows. */
    void whileReading(TestEngine engine, TestJob source) {
        AtomicBoolean reached = new AtomicBoolean();
        engine.with(PEER, new CollectingWriter<>(row -> strike(reached)));
        conclude(engine.start(source.to(PEER, "{}").top(CORE.formatted(1)), JobRequest::withRestart), reached);
    }

    /** Runs a job with no guarantee that may have two attempts, the first of which fails before the last rows. */
    static TestRun failingOnce(TestEngine engine, Table table, List<? extends List<?>> rows) {
        engine.with(PEER, new FailingReader(rows, rows.size() * 9 / 10, () -> FAILURE.strike(new AtomicBoolean())));
        return engine.run(
                table.takes(TestJob.from(PEER, "{}")).top(CORE.formatted(2)).setting("'guarantee': 'none'"));
    }

    /** Never returns: it fails, or waits for the cancellation. */
    private Object strike(AtomicBoolean reached) {
        reached.set(true);
        try {
            new CountDownLatch(this == FAILURE ? 0 : 1).await();
        } catch (InterruptedException e) {
            throw new JobException("cancelled", e);
        }
        throw new JobException(CAUSE);
    }

    private void conclude(TestRun run, AtomicBoolean reached) {
        if (this == FAILURE) {
            assertThat(run.error()).contains(CAUSE);
            return;
        }
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE)
                .until(() -> reached.get() || run.hasEnded());
        assertThat(run.cancel().totals().state()).as(run::logText).isEqualTo(RunState.KILLED);
    }

    /** A reader whose first attempt gets only so far. */
    private record FailingReader(List<? extends List<?>> rows, int reach, Runnable fault) implements Reader {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of("Sends some rows, and then falters.");
        }

        @Override
        public Reader.Task task(Config config, State split, TaskContext context) {
            boolean first = context.attempt() == 1;
            return out -> {
                for (List<?> row : first ? rows.subList(0, reach) : rows) {
                    row.forEach(out::add);
                    out.send();
                }
                if (first) {
                    fault.run();
                }
            };
        }
    }
}
