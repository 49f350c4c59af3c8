package io.dataxosgi.itests.engine;

import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestJob;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Function;

/** Plugins whose tasks are lambdas. */
final class Scripted {
    private Scripted() {}

    /** A reader with the given number of splits. */
    static Reader reader(int splits, Function<TaskContext, Reader.Task> tasks) {
        return new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Reads by script.");
            }

            @Override
            public Job job(Config config, JobContext context) {
                return advice -> Collections.nCopies(splits, Split.of(State.EMPTY));
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return tasks.apply(context);
            }
        };
    }

    static Writer writer(Writer.Job job, Function<WriteContext, Writer.Task> tasks) {
        return new Writer() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Writes by script.").giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
            }

            @Override
            public Job job(Config config, JobContext context) {
                return job;
            }

            @Override
            public Optional<Job> replayJob(Config config, JobContext context) {
                return Optional.of(job);
            }

            @Override
            public Task task(Config config, State split, WriteContext context) {
                return tasks.apply(context);
            }
        };
    }

    static Writer writer(Function<WriteContext, Writer.Task> tasks) {
        return writer(new Writer.Job() {}, tasks);
    }

    static Transformer transformer(Transformer.Step step) {
        return new Transformer() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Transforms by script.");
            }

            @Override
            public Step step(Config config, TaskContext context) {
                return step;
            }
        };
    }

    /** Sends the numbers from 0, one to a row. */
    static Reader.Task counting(long rows) {
        return out -> {
            for (long i = 0; i < rows; i++) {
                out.addLong(i);
                out.send();
            }
        };
    }

    /** The job from the plugin "r" to the plugin "w". */
    static TestJob job() {
        return TestJob.from("r", "{}").to("w", "{}");
    }
}
