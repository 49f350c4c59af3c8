package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobService;
import java.util.function.Supplier;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** Runs a job. */
final class RunCommand extends JobCommand {
    private static final Option DETACH =
            new Option(null, "detach", false, "Print the run's id and return, while the job goes on in the server.");

    private final Supplier<JobService> engine;

    RunCommand(Supplier<JobService> engine, boolean server) {
        super(engine, "run", "Run a job.", PARAMS, REPORT, RESTART, MODE);
        this.engine = engine;
        if (server) {
            offer(DETACH);
        }
    }

    @Override
    int follow(JobRequest request, @Nullable ReportFile file, CommandLine line, Console console)
            throws MisuseException {
        if (!line.hasOption(DETACH)) {
            return super.follow(request, file, line, console);
        }
        console.out().println(engine.get().submit(request.withListener(new JobListener() {
            @Override
            public void ended(JobReport report) {
                if (file != null) {
                    file.write(report);
                }
            }
        })));
        return ExitStatus.SUCCESS;
    }
}
