package io.dataxosgi.engine.stream;

import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.run.DirtyRowRetry;
import io.dataxosgi.engine.run.JobContainer;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;

/** The load that fills a stream's target. It is never continued, as the moment that it read is gone with its run. */
record FirstCopy(StreamSession session, ChangeSource source, ChangeSink sink) {
    void run(Survey survey, Progress begun) {
        Job job = session.job;
        Job load = job.between(
                        job.reader().through(new CopyReader(job.reader().plugin(), source)),
                        job.transformers(),
                        job.writer().through(new CopyWriter(job.writer().plugin(), sink, survey, begun)))
                .with(job.settings().under(Guarantee.RESUMABLE, ErrorLimit.NONE));
        RunContext whole = session.stream.run();
        try (RunContext run = whole.step(whole.request().withRestart())) {
            new JobContainer(run, any -> Placement.HERE, DirtyRowRetry.NONE)
                    .loadAll(List.of(new JobState(run, load)), loads -> {});
            if (run.outcome().hasFailed()) {
                Throwable cause = run.outcome().firstFailure();
                throw cause instanceof RuntimeException worded
                        ? worded
                        : new JobException(Failures.describe(cause), cause);
            }
            run.outcome().notes().forEach(session.stream::note);
        }
    }

    private record CopyReader(Reader plugin, ChangeSource source) implements Reader {
        @Override
        public PluginSpec spec() {
            return plugin.spec();
        }

        @Override
        public Reader.Job job(Config config, JobContext context) throws Exception {
            return source.firstCopy(context);
        }

        @Override
        public Reader.Task task(Config config, State split, TaskContext context) throws Exception {
            return plugin.task(config, split, context);
        }
    }

    private record CopyWriter(Writer plugin, ChangeSink sink, Survey survey, Progress begun) implements Writer {
        @Override
        public PluginSpec spec() {
            return plugin.spec();
        }

        @Override
        public Writer.Job job(Config config, JobContext context) throws Exception {
            return sink.firstCopy(survey, begun, context);
        }

        @Override
        public Writer.Task task(Config config, State split, WriteContext context) throws Exception {
            return plugin.task(config, split, context);
        }
    }
}
