package io.dataxosgi.engine.stream;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Moves a following job to the plugins that have been deployed since it began, and back if they fail. */
final class Upgrades implements AutoCloseable {
    /** New plugins that have had no rows to fail on are trusted after so long. */
    private static final long TRIAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final RunContext run;
    private final JobOpener opener;
    private Job job;
    private @Nullable Trial trial;

    /** What the job goes back to. */
    private record Trial(Job job, Leases.Generation plugins, long began) {}

    Upgrades(RunContext run, JobOpener opener) {
        this.run = run;
        this.opener = opener;
        this.job = opener.jobs().get(0);
    }

    Job job() {
        return job;
    }

    /** Whether the job is to stop at its next commit, for newer plugins. It ends the trial of those that have proved themselves. */
    boolean isDue(Pump pump) {
        if (trial != null
                && pump.hasCommitted()
                && (pump.written() > 0 || System.nanoTime() - trial.began() > TRIAL_NANOS)) {
            close();
        }
        return trial == null && run.leases().areOutdated();
    }

    void upgrade() {
        trial = new Trial(job, run.leases().renew(), System.nanoTime());
        try {
            job = opener.reopen().get(0);
            tell("going on with ");
        } catch (JobException e) {
            goBack(e);
        }
    }

    /** Returns false if no upgrade is on trial. */
    boolean goBack(RuntimeException failure) {
        if (trial == null) {
            return false;
        }
        run.log().log(Level.DEBUG, "the new plugins failed", failure);
        run.log().warn("the new plugins failed, so the job goes back to those it had: " + Failures.describe(failure));
        run.leases().goBackTo(trial.plugins());
        job = trial.job();
        trial = null;
        tell("going on with ");
        return true;
    }

    private void tell(String what) {
        Map<String, String> versions = run.leases().pluginVersions();
        run.handle().tracker().uses(versions);
        run.log()
                .tell(
                        Level.INFO,
                        versions.entrySet().stream()
                                .map(plugin -> plugin.getKey() + " " + plugin.getValue())
                                .collect(joining(", ", what, "")));
    }

    /** Lets the old plugins retire. */
    @Override
    public void close() {
        if (trial != null) {
            trial.plugins().close();
            trial = null;
        }
    }
}
