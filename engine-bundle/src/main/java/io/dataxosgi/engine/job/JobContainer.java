package io.dataxosgi.engine.job;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.Hook;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.spi.State;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;

/** Takes one job through its lifecycle, on the job's own thread. */
public final class JobContainer {
    private final Run run;
    private final Folders folders;
    private final Leases leases;
    private final RunLog log;
    private final Phases phases;
    private final StatusFeed status;
    private final Outcome outcome;

    public JobContainer(Run run, Catalog catalog, Folders folders) {
        this.run = run;
        this.folders = folders;
        this.leases = catalog.lease(run::abort);
        this.log = new RunLog(run.id(), run.request().listener());
        this.phases = new Phases(run.cancellation(), log);
        this.status = new StatusFeed(run, log);
        this.outcome = new Outcome(run, log);
    }

    /** Never throws: whatever goes wrong is in the report, and in the last status that reporters get. */
    public JobReport execute() {
        try (log;
                leases) {
            try {
                if (run.purpose() == Purpose.RUN) {
                    log.openFile(folders.logFile(run.id()));
                }
                status.connect(leases);
                lifecycle();
            } catch (Throwable e) {
                outcome.fail(e);
            }
            return statistics();
        }
    }

    private void lifecycle() {
        JobReader reader = phases.call("load", () -> new JobReader(run, folders, leases, log));
        run.trail().named(reader.name());
        phases.run("preHandle", reader::preHandle);
        if (run.purpose() == Purpose.OFFLINE_CHECK) {
            phases.run("validate", reader::check);
            return;
        }
        Job job = phases.call("validate", reader::validate);
        outcome.describe(job);
        run.trail().uses(leases.pluginVersions());
        if (run.purpose() == Purpose.PREVIEW) {
            new Preview(run).show(job, status, outcome, phases);
            return;
        }
        Connectors connectors = new Connectors(job, run.cancellation(), status, outcome);
        try {
            phases.run("init", connectors::init);
            if (job.dryRun()) {
                phases.run("preCheck", connectors::preCheck);
                return;
            }
            phases.run("prepare", connectors::prepare);
            List<GroupPlan> groups = phases.call("split", connectors::split);
            Transfer transfer = new Transfer(job, connectors.delivery(), groups, status, run.cancellation());
            List<State> receipts = phases.call("schedule", transfer::run);
            phases.runWhole("commit", () -> connectors.commit(receipts));
            phases.run("post", connectors::post);
            phases.run("postHandle", reader::postHandle);
            phases.run("hooks", () -> invokeHooks(reader.values()));
        } catch (Throwable e) {
            outcome.fail(e);
        } finally {
            phases.runRegardless("destroy", connectors::destroy);
        }
    }

    private void invokeHooks(Map<String, Object> job) {
        Communication totals = status.totals().withState(RunState.SUCCEEDED, null);
        for (Hook hook : leases.all(Hook.class)) {
            Bound.callInto(hook, "the hook " + hook.getClass().getName(), "invoke", () -> {
                hook.invoke(job, totals);
                return hook;
            });
        }
    }

    private JobReport statistics() {
        JobReport report = outcome.report(status.totals(), leases.pluginVersions(), phases.times());
        log.log(report.errors().isEmpty() ? Level.INFO : Level.ERROR, report.toJson());
        status.publish(report.totals());
        return report;
    }
}
