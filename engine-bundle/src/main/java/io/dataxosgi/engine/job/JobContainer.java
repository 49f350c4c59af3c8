package io.dataxosgi.engine.job;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.Hook;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes one job through its lifecycle, on the job's own thread. */
public final class JobContainer {
    private final Run run;
    private final Folders folders;
    private final Leases leases;
    private final RunLog log;
    private final Phases phases;
    private final StatusFeed status;
    private final Outcome outcome;
    private Supplier<Communication> totals;

    public JobContainer(Run run, Catalog catalog, Folders folders) {
        this.run = run;
        this.folders = folders;
        this.leases = catalog.lease(run::abort);
        this.log = new RunLog(run.id(), run.request().listener());
        this.phases = new Phases(run.cancellation(), log);
        this.status = new StatusFeed(run, log);
        this.outcome = new Outcome(run, log);
        this.totals = status::totals;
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
        Optional<Path> replayed = run.request().replay();
        if (run.purpose() == Purpose.PREVIEW) {
            Job unguarded = job.unguarded();
            new Preview(run).show(unguarded, recovery(unguarded, "preview"), status, outcome, phases);
        } else if (run.purpose() == Purpose.VERIFY) {
            Job unguarded = job.unguarded();
            new Verification(unguarded, run, recovery(unguarded, "verify"), phases, status, outcome).run();
        } else if (replayed.isPresent()) {
            Path file = run.request().workingDirectory().resolve(replayed.get());
            load(job.replaying(file), "replay", () -> {});
        } else {
            load(job, "run", () -> {
                phases.run("postHandle", reader::postHandle);
                phases.run("hooks", () -> invokeHooks(reader.values()));
            });
        }
    }

    private void load(Job job, String purpose, Runnable afterPost) {
        try (Recovery recovery = recovery(job, purpose)) {
            phases.run("recover", recovery::open);
            run.trail().rejectsInto(recovery.rejected().partsFolder());
            Loading loading = new Loading(job, run, recovery, phases, status, outcome);
            totals = loading::totals;
            try {
                phases.run("init", loading::init);
                if (job.dryRun()) {
                    phases.run("preCheck", loading::preCheck);
                } else {
                    loading.run();
                    afterPost.run();
                }
            } catch (Throwable e) {
                outcome.fail(e);
            } finally {
                phases.runRegardless("destroy", loading::destroy);
            }
        }
    }

    /** A replay is a job of its own, so that it neither continues nor discards an unfinished load. */
    private Recovery recovery(Job job, String purpose) {
        return new Recovery(
                job, Identity.of(job, purpose), folders, run.request().restart(), leases.pluginVersions());
    }

    private void invokeHooks(Map<String, Object> job) {
        Communication succeeded = totals.get().withState(RunState.SUCCEEDED, null);
        for (Hook hook : leases.all(Hook.class)) {
            Bound.callInto(hook, "the hook " + hook.getClass().getName(), "invoke", () -> {
                hook.invoke(job, succeeded);
                return hook;
            });
        }
    }

    private JobReport statistics() {
        JobReport report = outcome.report(totals.get(), leases.pluginVersions(), phases.times());
        Level level = report.errors().isEmpty() ? Level.INFO : Level.ERROR;
        // Every submitted job is checked first, which must not look like a second run in the server's log.
        log.log(run.purpose() == Purpose.OFFLINE_CHECK ? Level.DEBUG : level, report.toJson());
        status.publish(report.totals());
        return report;
    }
}
