package io.dataxosgi.engine.connector;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.spi.Plugin;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Calls the job-wide part of a reader or writer, and stops the run if a call makes no progress. */
abstract class ConnectorJob<P extends Plugin, J extends AutoCloseable> {
    final Job job;
    final RunContext run;
    final ConnectorContext context;
    final BoundPlugin<P> plugin;
    private @Nullable J opened;

    ConnectorJob(Connectors connectors, BoundPlugin<P> plugin, BoundPlugin<?> peer) {
        this.job = connectors.job;
        this.run = connectors.run;
        this.plugin = plugin;
        this.context = new ConnectorContext(connectors, peer);
    }

    final J opened() {
        return requireNonNull(opened, "the plugin has no job");
    }

    final void adopt(J next) {
        opened = next;
    }

    /** Makes way for another job of the plugin. */
    final void closeOpened() {
        J last = opened;
        opened = null;
        if (last != null) {
            plugin.run("destroy", last::close);
        }
    }

    final void destroy() {
        if (opened != null) {
            cleanUp("destroy", opened::close);
        }
    }

    final void call(String phase, BoundPlugin.Action step) {
        call(phase, job.faults().stallLimitOrDefault(), step);
    }

    /** A script or a commit is silent while it works, so it has no limit unless the job gives one. */
    final void callSilent(String phase, BoundPlugin.Action step) {
        call(phase, job.faults().stallLimit().orElse(Duration.ZERO), step);
    }

    private void call(String phase, Duration limit, BoundPlugin.Action step) {
        Runnable abort = () -> run.handle().abort(FaultSettings.stalled(plugin.name(), "in " + phase, limit));
        try (Deadline deadline = new Deadline(limit, abort)) {
            plugin.run(phase, step);
        }
    }

    /** Returns whether the step succeeded. Its failure goes to the report. */
    final boolean cleanUp(String phase, BoundPlugin.Action step) {
        try {
            plugin.run(phase, step);
            return true;
        } catch (Throwable e) {
            run.outcome().fail(e);
            return false;
        }
    }
}
