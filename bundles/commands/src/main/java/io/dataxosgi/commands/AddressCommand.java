package io.dataxosgi.commands;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** A command that writes its own job from two addresses. */
abstract class AddressCommand extends JobCommand {
    static final List<Option> LOGIN = List.of(
            option("password-file", "FILE", "A file that holds the password."),
            option("to-password-file", "FILE", "The same for the target, if that has another."));
    static final Option ALLOW_ROUNDING = flag("allow-rounding", "Accept values that the target rounds or cuts.");
    static final Option ASK_PASSWORD = flag("ask-password", "Ask for each password on the terminal.");
    static final Option PRINT_JOB = flag("print-job", "Print the job file, and do nothing.");

    /** The options that choose and rename the objects of a whole database. Each may be repeated. */
    static final List<Option> OF_DATABASES = List.of(
            option("include", "PATTERN", "Take only such tables and objects, as in orders, 'ord*' or 'sales.*'."),
            option("exclude", "PATTERN", "Leave such tables, schemas, indexes or other objects out."),
            option("rename", "OLD=NEW", "Give a table another name."),
            option("rename-schema", "OLD=NEW", "The same for a schema."),
            option("type", "OLD=NEW", "Choose the target's type for a type, or for TABLE.COLUMN."));

    private static final Option READER =
            option("reader", "KEY=VALUE", "Set a key of the job's reader. It may be repeated.");
    private static final Option WRITER = option("writer", "KEY=VALUE", "The same for its writer, as in compress=zstd.");

    private final List<Option> passed = new ArrayList<>();

    /** Takes the options and flags that go to the engine by their names. */
    AddressCommand(String name, String operands, String description, Start start, List<Option> own) {
        super(name, operands, description, start);
        Stream.of(own, LOGIN, List.of(ALLOW_ROUNDING, PRINT_JOB)).forEach(passed::addAll);
        Stream.concat(passed.stream(), Stream.of(ASK_PASSWORD, READER, WRITER, REPORT))
                .forEach(this::offer);
    }

    @Override
    public boolean takesFile(int position) {
        return position < 2;
    }

    /** The values of a repeated option each have a line. */
    final Map<String, String> options(CommandLine line) throws MisuseException {
        Map<String, String> options = new HashMap<>();
        for (Option option : passed.stream().filter(line::hasOption).toList()) {
            if (option.hasArg() && line.getOptionValues(option).length > 1 && !OF_DATABASES.contains(option)) {
                throw new MisuseException("give --" + option.getLongOpt() + " only once");
            }
            options.put(option.getLongOpt(), option.hasArg() ? String.join("\n", line.getOptionValues(option)) : "yes");
        }
        for (Option side : List.of(READER, WRITER)) {
            for (String setting : requireNonNullElse(line.getOptionValues(side), new String[0])) {
                String[] parts = setting.split("=", 2);
                if (parts.length < 2) {
                    throw new MisuseException("--" + side.getLongOpt() + " takes KEY=VALUE");
                }
                options.put(side.getLongOpt() + "." + parts[0], parts[1]);
            }
        }
        return options;
    }

    /** For a command that takes a job file or two addresses: whether it was given the first. */
    static boolean namesJob(CommandLine line, Map<String, String> options) throws MisuseException {
        int operands = line.getArgList().size();
        if (operands == 1 && !options.isEmpty()) {
            throw new MisuseException("--" + options.keySet().iterator().next() + " needs FROM and TO");
        }
        if (operands != 1 && operands != 2) {
            throw new MisuseException("give one JOB, or FROM and TO; there are " + operands);
        }
        return operands == 1;
    }

    /** The job between two addresses, under the command's name. */
    final JobRequest job(
            List<String> ends,
            Map<String, String> options,
            Endpoint.Existing existing,
            CommandLine line,
            Console console) {
        if (line.hasOption(ASK_PASSWORD) && !console.ownProcess()) {
            throw new JobException("a server has no terminal of yours; use bin/datax " + name());
        }
        CopyRequest copy = new CopyRequest(
                ends.get(0),
                ends.get(1),
                options,
                existing,
                console.workingDirectory(),
                new UserTerminal(console, line.hasOption(ASK_PASSWORD)));
        return JobRequest.ofText(name(), console.engine().get().copyJob(copy));
    }

    @Override
    int follow(JobRequest request, Optional<ReportFile> file, CommandLine line, Console console)
            throws MisuseException {
        if (line.hasOption(PRINT_JOB)) {
            console.out().print(request.text().orElseThrow());
            return ExitStatus.SUCCESS;
        }
        return super.follow(request, file, line, console);
    }
}
