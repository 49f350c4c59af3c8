package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;

/** Loads mended rows into a job's target. */
final class ReplayCommand extends JobCommand {
    ReplayCommand() {
        super(
                "replay",
                List.of("JOB", "FILE"),
                "Add a mended file of rejected rows to a job's target.",
                PARAMS,
                REPORT,
                RESTART);
    }

    @Override
    JobRun start(JobService service, JobRequest request, CommandLine line) {
        return service.run(request.withReplay(Path.of(line.getArgList().get(1))));
    }
}
