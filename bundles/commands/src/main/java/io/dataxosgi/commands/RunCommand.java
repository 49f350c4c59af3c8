package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobService;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Runs a job. */
final class RunCommand extends JobCommand {
    private static final Option DETACH =
            flag("detach", "Print the run's id and return, while the job goes on in the server.");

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

    @Override
    int follow(JobRequest request, Optional<ReportFile> file, CommandLine line, Console console)
            throws MisuseException {
        if (!line.hasOption(DETACH)) {
            return super.follow(request, file, line, console);
        }
        AtomicBoolean reported = new AtomicBoolean();
        JobService engine = console.engine().get();
        String id = engine.submit(request.withListener(new JobListener() {
            @Override
            public void ended(JobReport report) {
                reported.set(true);
                file.ifPresent(
                        wanted -> wanted.write(report.toJson(), report.totals().state()));
            }
        }));
        // A repeat starts no run that would write the report.
        engine.status(id)
                .filter(run -> run.state().isFinal() && !reported.get())
                .ifPresent(earlier -> file.ifPresent(wanted -> wanted.write(earlier.toJson(true), earlier.state())));
        console.out().println(id);
        return ExitStatus.SUCCESS;
    }
}
