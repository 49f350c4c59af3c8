package io.dataxosgi.commands;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.spi.JobException;
import java.time.Duration;
import java.util.Set;

/** Stops a run. */
final class CancelCommand extends OneRunCommand {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    CancelCommand() {
        super("cancel", "Cancel a run, and wait until it has stopped.", Set.of(RunState.WAITING, RunState.RUNNING));
    }

    @Override
    int run(JobService service, RunStatus run, Console console) throws InterruptedException {
        service.cancel(run.id(), "the job was cancelled by the cancel command");
        RunState state = service.await(run.id(), PATIENCE).map(RunStatus::state).orElse(RunState.KILLED);
        if (state == RunState.KILLED) {
            console.out().println("Run " + run.id() + " is cancelled.");
            return ExitStatus.SUCCESS;
        }
        throw new JobException(
                state.isFinal()
                        ? "run " + run.id() + " has already ended as " + state + "."
                        : "run " + run.id()
                                + " was told to stop, but is still committing or closing. Follow it with \"status\".");
    }
}
