package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.commands.display.Display;
import io.dataxosgi.commands.display.EnglishDisplay;
import io.dataxosgi.spi.Endpoint;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Moves a whole database. */
final class MigrateCommand extends AddressCommand {
    private static final Option CHANNELS = option("channels", "N", "How many tables or indexes are worked on at once.");
    static final Option ALLOW_OMISSIONS =
            flag("allow-omissions", "Go on without the checks, defaults and triggers that cannot be carried.");
    private static final Option APPEND = flag("append", "Add the rows to the tables that the target has.");
    static final Option REPLACE = flag("replace", "First drop the target's objects of the same names.");
    static final Option PLAN = flag("plan", "Print the DDL and all that cannot be carried, and write nothing.");
    private static final Option VERIFY = flag("verify", "Compare all values at the end.");

    MigrateCommand() {
        super(
                "migrate",
                "FROM TO",
                "Move a whole database, with its keys, indexes and other objects.",
                (engine, request, line) -> line.hasOption(PLAN) ? engine.check(request, false) : engine.run(request),
                Stream.concat(OF_DATABASES.stream(), Stream.of(CHANNELS, ALLOW_OMISSIONS))
                        .toList());
        Stream.of(APPEND, REPLACE, PLAN, VERIFY, RESTART, MODE).forEach(this::offer);
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        checkOperands(line);
        Endpoint.Existing existing = existing(line);
        Map<String, String> options = options(line);
        options.put("migrate", "yes");
        if (line.hasOption(CHANNELS)) {
            options.put(CHANNELS.getLongOpt(), String.valueOf(number(line, CHANNELS, 1, 1000)));
        }
        if (line.hasOption(PLAN)) {
            options.put(ALLOW_OMISSIONS.getLongOpt(), "yes");
        }

        JobRequest job = job(line.getArgList(), options, existing, line, console);
        int status = run(job, line, console);
        boolean verifies = line.hasOption(VERIFY) && !line.hasOption(PLAN) && !line.hasOption(PRINT_JOB);
        return status == ExitStatus.SUCCESS && verifies ? new VerifyCommand().run(job, line, console) : status;
    }

    static Endpoint.Existing existing(CommandLine line) throws MisuseException {
        if (line.hasOption(APPEND.getLongOpt()) && line.hasOption(REPLACE)) {
            throw new MisuseException("give --append or --replace, not both");
        }
        return line.hasOption(REPLACE)
                ? Endpoint.Existing.REPLACE
                : line.hasOption(APPEND.getLongOpt()) ? Endpoint.Existing.APPEND : Endpoint.Existing.REFUSE;
    }

    /** A plan is a script, so standard output has nothing else. */
    @Override
    Display display(CommandLine line, Console console) throws MisuseException {
        return line.hasOption(PLAN)
                ? new EnglishDisplay(console.out(), console.err(), console.columns()).withBareNotes()
                : super.display(line, console);
    }
}
