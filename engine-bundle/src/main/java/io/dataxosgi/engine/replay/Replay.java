package io.dataxosgi.engine.replay;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.run.DirtyRowRetry;
import io.dataxosgi.engine.run.JobContainer;
import io.dataxosgi.engine.run.RunningLoad;
import io.dataxosgi.engine.run.RunningLoads;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Loads a file of rejected rows, with the life of any job. It only adds to the target. */
public final class Replay {
    private Replay() {}

    public static void run(RunContext run) {
        List<JobState> jobs = JobState.ofEach(run, JobOpener.open(run));
        ReplayFile file = new ReplayFile(
                run.request().workingDirectory().resolve(run.request().replay().orElseThrow()));
        List<JobState> originals =
                file.contents(jobs.size()).stream().map(jobs::get).toList();
        // A replay is a job of its own, so that it neither continues nor discards an unfinished load. By default so is
        // that of each file, as the rows that one leaves dirty are replayed from another.
        String purpose = jobs.get(0).job().faults().isStated()
                ? "replay"
                : "replay " + file.path().normalize();
        List<JobState> replays = originals.stream()
                .map(original -> new JobState(run, reading(file, original.job()), purpose))
                .toList();
        List<RunningLoad> loads = load(run, replays, all -> {}).all();
        for (int i = 0; i < loads.size(); i++) {
            if (loads.get(i).rowsDelivered() > 0) {
                credit(originals.get(i), loads.get(i));
            }
        }
    }

    /** Tells the job's unfinished load of the rows. They are in the target, so a failure here must not repeat the replay. */
    private static void credit(JobState original, RunningLoad replay) {
        RunContext run = original.run();
        try (original) {
            original.lockUnfinished(false)
                    .filter(load -> load.canContinue() && original.binds(load.entry()))
                    .ifPresent(load -> {
                        String replayId = replay.journal().entry().loadId();
                        load.journal().writeMended(load.entry().loadId(), replayId, replay.rowsDelivered());
                        run.outcome().note("The job's own load is unfinished; run the job again to finish it");
                    });
        } catch (JobException e) {
            run.log().warn("the job's own load cannot be told of this replay: " + e.getMessage());
        }
    }

    /**
     * A {@link DirtyRowRetry}: replays a load's dirty rows as they are, since the job or the target may have been changed
     * to take them. It writes all of them or none, so that a copy of their file stays good for a replay.
     */
    public static Optional<Communication> retry(LoadJournal original) {
        Job job = original.state().job();
        if (original.errorLimit().mended() > 0 || !job.canGive(Guarantee.ATOMIC)) {
            return Optional.empty();
        }
        Job allOrNothing = job.with(job.settings().under(Guarantee.ATOMIC, ErrorLimit.NONE));
        return original.rejected()
                .join()
                .map(ReplayFile::new)
                .filter(ReplayFile::mayFitUnchanged)
                .flatMap(file -> retry(reading(file, allOrNothing), original));
    }

    private static Optional<Communication> retry(Job job, LoadJournal original) {
        job.log().tell(Level.INFO, "trying the load's rejected rows again");
        try (RunContext run = original.state().run().nested()) {
            List<Communication> loaded = new ArrayList<>();
            JobState state =
                    new JobState(run, job, "second try " + original.entry().loadId());
            RunningLoads loads = load(run, List.of(state), all -> {
                original.mend(all.last().journal().entry().loadId(), all.last().rowsDelivered());
                loaded.add(all.totals());
            });
            LoadJournal journal = loads.last().journal();
            journal.rejected().withdraw();
            run.handle().tracker().rejectsInto(original.rejected().partsFolder());
            if (loaded.isEmpty()) {
                Throwable cause = run.outcome().firstFailure();
                job.log().log(Level.INFO, "the rejected rows were not loaded", cause);
                if (journal.entry().isBinding() && !loads.areOver()) {
                    throw new JobException(
                            "the load's rejected rows may be in the target now; run the job again to find out");
                }
            }
            return loaded.stream().findFirst();
        }
    }

    /** The file is on this machine, so the tasks run here. */
    private static RunningLoads load(RunContext run, List<JobState> jobs, Consumer<RunningLoads> afterPost) {
        return new JobContainer(run, job -> Placement.HERE, DirtyRowRetry.NONE).loadAll(jobs, afterPost);
    }

    private static Job reading(ReplayFile file, Job job) {
        return job.between(
                job.reader().through(new ReplayReader(job.reader().plugin(), file, job.content())),
                job.transformers(),
                job.writer().through(new ReplayWriter(job.writer())));
    }
}
