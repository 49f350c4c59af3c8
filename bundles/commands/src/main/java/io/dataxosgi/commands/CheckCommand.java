package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Finds what would stop a job, without running it. */
final class CheckCommand extends JobCommand {
    private static final Option OFFLINE =
            new Option(null, "offline", false, "Check the job file only; connect to nothing.");

    CheckCommand() {
        super("check", "Check a job, its connections and its rights. Nothing is written.", PARAMS, REPORT, OFFLINE);
    }

    @Override
    JobRun start(JobService service, JobRequest request, CommandLine line) {
        return service.check(request, line.hasOption(OFFLINE));
    }
}
