package io.dataxosgi.engine.execution;

import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.history.RunHistory;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one run has from its start to its report. Whatever the user has asked for is a function of this.
 *
 * @param releases each frees something that stays locked until the run's end is recorded
 */
public record RunContext(
        RunHandle handle,
        JobRequest request,
        Folders folders,
        RunHistory history,
        Leases leases,
        RunLog log,
        Phases phases,
        StatusFeed status,
        Outcome outcome,
        Deque<Runnable> releases)
        implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunContext.class);

    public static RunContext of(RunHandle handle, Folders folders, RunHistory history, Catalog catalog) {
        RunLog log = new RunLog(handle.id(), handle.request().listener());
        return of(handle, folders, history, catalog.lease(handle::abort), log, new StatusFeed(handle, log));
    }

    private static RunContext of(
            RunHandle handle, Folders folders, RunHistory history, Leases leases, RunLog log, StatusFeed status) {
        Phases phases = new Phases(handle.cancellation(), log);
        Outcome outcome = new Outcome(handle, log, status::totals);
        return new RunContext(
                handle, handle.request(), folders, history, leases, log, phases, status, outcome, new ArrayDeque<>());
    }

    /** For a load within this run whose progress, phases and failure are not the run's. */
    public RunContext nested() {
        return of(handle, folders, history, leases, log, status.unobserved());
    }

    /** For a load within this run that shows as its progress, but ends by itself. */
    public RunContext step(JobRequest own) {
        return new RunContext(
                handle,
                own,
                folders,
                history,
                leases,
                log,
                phases,
                status,
                new Outcome(handle, log, status::totals),
                new ArrayDeque<>());
    }

    /** Never throws: whatever goes wrong is in the report, and in the last status that reporters get. */
    public JobReport execute() {
        try (log;
                leases) {
            try {
                if (handle.purpose() == Purpose.RUN) {
                    log.openFile(folders.logFile(handle.id()));
                }
                status.connect(leases);
                handle.action().accept(this);
            } catch (Throwable e) {
                outcome.fail(e);
            }
            return statistics();
        }
    }

    private JobReport statistics() {
        JobReport report = outcome.report(leases.pluginVersions(), phases.times());
        Level level = report.errors().isEmpty() ? Level.INFO : Level.ERROR;
        // Every submitted job is checked first, which must not look like a second run in the server's log.
        boolean offline = handle.purpose() == Purpose.OFFLINE_CHECK || handle.purpose() == Purpose.SUBMISSION_CHECK;
        log.log(offline ? Level.DEBUG : level, report.toJson());
        status.publish(report.totals());
        return report;
    }

    /** Clears the journals of the loads that are over, and unlocks the job. Doing it again changes nothing. */
    @Override
    public void close() {
        while (!releases.isEmpty()) {
            try {
                releases.remove().run();
            } catch (RuntimeException e) {
                LOG.warn("{}: cannot clear its journal: {}", handle.id(), e.toString());
            }
        }
    }
}
