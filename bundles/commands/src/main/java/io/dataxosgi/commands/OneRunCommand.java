package io.dataxosgi.commands;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.spi.JobException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.cli.CommandLine;

/** A command that takes the id of a run. */
abstract class OneRunCommand extends Command {
    private static final int ENDED_CHOICES = 20;

    private final Set<RunState> completed;

    /** The runs in the {@code completed} states are those that Tab offers. */
    OneRunCommand(String name, String description, Set<RunState> completed) {
        super(name, "ID", description);
        this.completed = completed;
    }

    abstract int run(JobService service, RunStatus run, Console console) throws InterruptedException;

    @Override
    public final List<String> operandChoices(Supplier<JobService> engine, int position) {
        return position > 0
                ? List.of()
                : JobsCommand.latest(engine, completed, ENDED_CHOICES).stream()
                        .map(RunStatus::id)
                        .toList();
    }

    @Override
    final int run(CommandLine line, Console console) throws MisuseException, InterruptedException {
        if (line.getArgList().size() != 1) {
            throw new MisuseException("give one ID, as \"jobs\" lists them");
        }
        String id = line.getArgList().get(0);
        JobService service = console.engine().get();
        RunStatus run = service.status(id)
                .orElseThrow(() -> new JobException("there is no run \"" + id + "\". \"jobs\" lists the runs of this"
                        + " state folder (DATAX_STATE); old ones drop out of its history."));
        return run(service, run, console);
    }
}
