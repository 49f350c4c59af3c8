package io.dataxosgi.commands;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.commands.display.RunText;
import java.util.EnumSet;

/** Shows one run in detail. */
final class StatusCommand extends OneRunCommand {
    StatusCommand() {
        super(
                "status",
                "Show a run's task groups, tasks and rates, and which side is waiting.",
                EnumSet.allOf(RunState.class));
        openToEveryUser();
    }

    @Override
    int run(JobService service, RunStatus run, Console console) {
        console.out().print(RunText.status(run, console.administrator()));
        return ExitStatus.SUCCESS;
    }
}
