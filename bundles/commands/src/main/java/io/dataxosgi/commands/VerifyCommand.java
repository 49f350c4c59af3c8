package io.dataxosgi.commands;

import io.dataxosgi.spi.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Compares a target with its source, and mends it if asked to. */
final class VerifyCommand extends AddressCommand {
    private static final Option REPAIR =
            flag("repair", "Insert, update and delete the rows that differ, and verify again.");
    private static final Option PLAN = flag("plan", "With --repair, only count those rows.");

    VerifyCommand() {
        super(
                "verify",
                "JOB | FROM TO",
                "Compare a job's source with its target, or what copy or migrate would take with where it would go.",
                (engine, request, line) ->
                        line.hasOption(REPAIR) ? engine.repair(request, line.hasOption(PLAN)) : engine.verify(request),
                Stream.concat(CopyCommand.PASSED.stream(), OF_DATABASES.stream())
                        .toList());
        Stream.of(PARAMS, REPAIR, PLAN).forEach(this::offer);
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        List<String> operands = line.getArgList();
        Map<String, String> options = options(line);
        if (line.hasOption(PLAN) && !line.hasOption(REPAIR)) {
            throw new MisuseException("--plan needs --repair");
        }
        if (namesJob(line, options)) {
            return run(locate(line, console), line, console);
        }
        options.put("verify", "yes");
        return run(job(operands, options, Endpoint.Existing.REPLACE, line, console), line, console);
    }
}
