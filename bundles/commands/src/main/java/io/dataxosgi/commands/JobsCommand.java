package io.dataxosgi.commands;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.commands.display.RunText;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Lists runs. */
final class JobsCommand extends Command {
    private static final int DEFAULT_ENDED = 50;
    private static final Option LAST = option(
            "n", "last", "N", "Show this many of the runs that have ended. The default is " + DEFAULT_ENDED + ".");
    private static final Option STATE =
            option("state", "STATE", "Show only WAITING, RUNNING, SUCCEEDED, FAILED or KILLED runs.");

    JobsCommand() {
        super("jobs", "", "List the runs that are queued or under way, and the latest that have ended.", LAST, STATE);
        openToEveryUser();
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        if (!line.getArgList().isEmpty()) {
            throw new MisuseException("it takes no operand; \"status ID\" shows one run");
        }
        List<RunStatus> runs = latest(console.engine(), states(line), number(line, LAST, DEFAULT_ENDED, 1_000_000));
        console.out().print(runs.isEmpty() ? "There are no runs to show.\n" : RunText.list(runs));
        return ExitStatus.SUCCESS;
    }

    /** Every unfinished run, however old, and the last ended ones; the newest comes last, next to the prompt. */
    static List<RunStatus> latest(Supplier<JobService> engine, Set<RunState> states, int ended) {
        Map<String, RunStatus> runs = new TreeMap<>();
        for (boolean isFinal : List.of(false, true)) {
            Set<RunState> wanted =
                    states.stream().filter(state -> state.isFinal() == isFinal).collect(Collectors.toSet());
            engine.get()
                    .runs(wanted, Optional.empty(), isFinal ? ended : Integer.MAX_VALUE)
                    .forEach(run -> runs.put(run.id(), run));
        }
        return List.copyOf(runs.values());
    }

    private static Set<RunState> states(CommandLine line) throws MisuseException {
        if (!line.hasOption(STATE)) {
            return EnumSet.allOf(RunState.class);
        }
        return Set.of(Stream.of(RunState.values())
                .filter(state -> state.name().equalsIgnoreCase(line.getOptionValue(STATE)))
                .findFirst()
                .orElseThrow(() -> new MisuseException("--state takes one of " + List.of(RunState.values()))));
    }
}
