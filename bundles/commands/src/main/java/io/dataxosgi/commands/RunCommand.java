package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Runs a job. */
final class RunCommand extends JobCommand {

    private static final Option KEY =
            option("idempotency-key", "KEY", "Do nothing if a run with this key has succeeded.");

    RunCommand(boolean server) {
        super("run", "JOB", "Run a job.", RUN, PARAMS, REPORT, RESTART, MODE, KEY);
        if (server) {
            offer(DETACH);
        }
    }

    @Override
    JobRequest locate(CommandLine line, Console console) throws MisuseException {
        JobRequest request = super.locate(line, console);
        if (!line.hasOption(KEY)) {
            return request;
        }
        // An unset shell variable would otherwise make every night a repeat of the first.
        if (line.getOptionValue(KEY).isBlank()) {
            throw new MisuseException("--idempotency-key is empty");
        }
        return request.withKey(line.getOptionValue(KEY)).withRetry();
    }
}
