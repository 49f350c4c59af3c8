package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import org.apache.commons.cli.CommandLine;

/** Compares a job's source with its target. */
final class VerifyCommand extends JobCommand {
    VerifyCommand() {
        super("verify", "Compare a job's source with its target.", PARAMS, REPORT);
    }

    @Override
    JobRun start(JobService service, JobRequest request, CommandLine line) {
        return service.verify(request);
    }
}
