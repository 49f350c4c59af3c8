package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobService;
import java.util.function.Supplier;

/** Runs a job. */
final class RunCommand extends JobCommand {
    RunCommand(Supplier<JobService> engine) {
        super(engine, "run", "Run a job.", PARAMS, REPORT, MODE);
    }
}
