package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.display.Display;
import io.dataxosgi.commands.display.PreviewDisplay;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Shows what a job would write. */
final class PreviewCommand extends JobCommand {
    private static final String DESCRIPTION =
            "Show a job's first rows as its writer would get them. Nothing is written.";
    private static final int MOST_ROWS = 10_000;
    private static final Option ROWS = option("n", "rows", "ROWS", "Show this many rows. The default is 10.");

    PreviewCommand() {
        super("preview", "JOB", DESCRIPTION, PreviewCommand::start, PARAMS, ROWS);
    }

    private static JobRun start(JobService service, JobRequest request, CommandLine line) throws MisuseException {
        return service.preview(request, number(line, ROWS, 10, MOST_ROWS));
    }

    @Override
    Display display(CommandLine line, Console console) {
        return new PreviewDisplay(console.out(), console.err());
    }
}
