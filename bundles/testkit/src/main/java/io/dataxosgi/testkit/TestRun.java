package io.dataxosgi.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run of the {@link TestEngine}, with all that it said. */
public final class TestRun {
    // Only ends a test that would otherwise hang.
    private static final long PATIENCE_MINUTES = 5;

    private final MemoryWriter sink;
    private final List<String> shown = new CopyOnWriteArrayList<>();
    private final List<String> output = Collections.synchronizedList(new ArrayList<>());
    private final JobRun run;

    TestRun(MemoryWriter sink, Function<JobListener, JobRun> start) {
        this.sink = sink;
        this.run = start.apply(new JobListener() {
            @Override
            public void log(Level level, String message) {
                shown.add(message);
            }

            @Override
            public void output(String text) {
                output.add(text);
            }
        });
    }

    public TestRun cancel() {
        run.cancel("cancelled by the test");
        return this;
    }

    public boolean hasEnded() {
        return run.completion().toCompletableFuture().isDone();
    }

    /** Waits for the end. */
    public TestRun await() {
        report();
        return this;
    }

    /** Waits for the end, and gives the report. */
    public JobReport report() {
        return run.completion()
                .toCompletableFuture()
                .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
                .join();
    }

    public Communication totals() {
        return report().totals();
    }

    /** Fails the test, showing the run's log, unless the job succeeded. */
    public TestRun assertSucceeded() {
        assertThat(totals().state())
                .as(() -> report().errors() + "\n" + logText())
                .isEqualTo(RunState.SUCCEEDED);
        return this;
    }

    /** Fails the test unless the job failed, and gives its errors, one to a line. */
    public String error() {
        assertThat(totals().state()).as(this::logText).isEqualTo(RunState.FAILED);
        return String.join("\n", report().errors());
    }

    /** The rows that reached the memory writer, as {@link Row#value} gives them. */
    public List<List<@Nullable Object>> rows() {
        return sink.rows(Row::value);
    }

    /** The same rows, as {@link Row#asString} gives them. Bytes that are no text are left as they are. */
    public List<List<@Nullable Object>> texts() {
        return sink.rows(MemoryWriter::textOf);
    }

    /** The lines that the user saw, warnings and dirty rows among them. */
    public List<String> shown() {
        return shown;
    }

    /** The messages about dirty rows that the user saw. */
    public List<String> dirtyRows() {
        return shown.stream().filter(line -> line.startsWith("dirty row: ")).toList();
    }

    /** What the plugins printed. */
    public String output() {
        return String.join("", output);
    }

    /** The run's log file; empty for a check. */
    public String logText() {
        try {
            Optional<Path> file = report().logFile();
            return file.isPresent() ? Files.readString(file.get()) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
