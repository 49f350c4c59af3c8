package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.display.Display;
import io.dataxosgi.commands.display.EnglishDisplay;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** A command that starts a job and follows it to its end. */
class JobCommand extends Command {
    /** Has the engine begin what the command is for. */
    interface Start {
        JobRun on(JobService engine, JobRequest request, CommandLine line) throws MisuseException;
    }

    static final Start RUN = (engine, request, line) -> engine.run(request);
    static final Option PARAMS = option(
            "p", "params", "\"-Dk=v ...\"", "Give the values of ${k} in the job. Quote a value that has spaces.");
    static final Option REPORT = option("report", "FILE", "Write the outcome as JSON, also when the job fails.");
    static final Option MODE = option("mode", "MODE", "Choose the execution mode. The default is standalone.");

    static final Option RESTART = flag("restart", "Discard an unfinished run of the job, and start afresh.");

    static final Option DETACH = flag("detach", "Print the run's id and return, while the job goes on in the server.");

    private final List<String> operands;
    private final Start start;

    JobCommand(String name, String operands, String description, Start start, Option... options) {
        super(name, operands, description, options);
        this.operands = List.of(operands.split(" "));
        this.start = start;
    }

    static Command check() {
        Option offline = flag("offline", "Check the job file only; connect to nothing.");
        Start start = (engine, request, line) -> engine.check(request, line.hasOption(offline));
        String description = "Check a job, its connections and its rights. Nothing is written.";
        return new JobCommand("check", "JOB", description, start, PARAMS, REPORT, offline);
    }

    static Command replay() {
        Start start = (engine, request, line) ->
                engine.run(request.withReplay(Path.of(line.getArgList().get(1))));
        String description = "Add a mended file of rejected rows to a job's target.";
        return new JobCommand("replay", "JOB FILE", description, start, PARAMS, REPORT, RESTART);
    }

    /** The job that the operands name. */
    JobRequest locate(CommandLine line, Console console) throws MisuseException {
        return JobRequest.at(line.getArgList().get(0));
    }

    Display display(CommandLine line, Console console) throws MisuseException {
        return new EnglishDisplay(console.out(), console.err(), console.columns());
    }

    int cancelledStatus() {
        return ExitStatus.CANCELLED;
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        checkOperands(line);
        return run(locate(line, console), line, console);
    }

    final int run(JobRequest located, CommandLine line, Console console) throws MisuseException {
        JobRequest request = withOptions(located, line, console);
        ReportFile file = line.hasOption(REPORT) ? ReportFile.claim(line.getOptionValue(REPORT), request) : null;
        return follow(request, Optional.ofNullable(file), line, console);
    }

    @Override
    public boolean takesFile(int position) {
        return position == 0;
    }

    int follow(JobRequest request, Optional<ReportFile> file, CommandLine line, Console console)
            throws MisuseException {
        if (line.hasOption(DETACH)) {
            return detach(request, file, console);
        }
        Display display = display(line, console);
        JobReport report = await(start.on(console.engine().get(), request.withListener(display), line));
        try {
            // The file comes first: a console that nobody reads can block.
            file.ifPresent(
                    wanted -> wanted.write(report.toJson(), report.totals().state()));
        } finally {
            display.finish(report);
        }
        return switch (report.totals().state()) {
            case SUCCEEDED -> ExitStatus.SUCCESS;
            case KILLED -> cancelledStatus();
            default -> ExitStatus.FAILURE;
        };
    }

    private static int detach(JobRequest request, Optional<ReportFile> file, Console console) {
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

    final void checkOperands(CommandLine line) throws MisuseException {
        List<String> jobs = line.getArgList();
        if (jobs.size() != operands.size()) {
            String wanted = operands.size() == 1 ? "one JOB, a file or a URL" : String.join(" and ", operands);
            throw new MisuseException("give " + wanted + "; there are " + jobs.size());
        }
    }

    private static JobRequest withOptions(JobRequest located, CommandLine line, Console console)
            throws MisuseException {
        JobRequest request = located.withWorkingDirectory(console.workingDirectory());
        if (line.hasOption(PARAMS)) {
            request = request.withVariables(Variables.parse(List.of(line.getOptionValues(PARAMS))));
        }
        if (line.hasOption(RESTART)) {
            request = request.withRestart();
        }
        return line.hasOption(MODE) ? request.withMode(line.getOptionValue(MODE)) : request;
    }

    /** Waits even after an interrupt, so that the plugins are closed when the command returns. */
    private static JobReport await(JobRun run) {
        CompletableFuture<JobReport> completion = run.completion().toCompletableFuture();
        try {
            return completion.get();
        } catch (InterruptedException e) {
            run.cancel("the job was cancelled by Ctrl-C or a signal");
            return completion.join();
        } catch (ExecutionException e) {
            throw new IllegalStateException("A run ended without a report", e);
        }
    }
}
