package io.dataxosgi.engine.replay;

import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;

/** A job's writer as a replay runs it: it only adds rows. */
record ReplayWriter(BoundPlugin<Writer> original) implements Writer {
    @Override
    public PluginSpec spec() {
        return original.plugin().spec();
    }

    @Override
    public Job job(Config config, JobContext context) throws Exception {
        return original.plugin()
                .replayJob(config, context)
                .orElseThrow(() -> new JobException(config.place() + ": " + original.name()
                        + " cannot add rows to an earlier load; mend the source and run the job again"));
    }

    @Override
    public Task task(Config config, State split, WriteContext context) throws Exception {
        return original.plugin().task(config, split, context);
    }
}
