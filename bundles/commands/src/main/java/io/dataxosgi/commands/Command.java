package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.commands.display.Table;
import io.dataxosgi.spi.JobException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;

/** A command, with the parsing and help that all share. Interrupting its thread cancels it. */
public abstract class Command {
    private static final Option HELP = new Option("h", "help", false, "Show this help.");

    private final String name;
    private final String operands;
    private final String description;
    private final Options options = new Options();
    private boolean needsAdministrator = true;

    Command(String name, String operands, String description, Option... options) {
        this.name = name;
        this.operands = operands;
        this.description = description;
        Arrays.stream(options).forEach(this.options::addOption);
        this.options.addOption(HELP);
    }

    /** The commands of a host, which may be a server that outlives them. */
    public static List<Command> all(boolean server) {
        List<Command> commands = new ArrayList<>(List.of(
                new RunCommand(server),
                JobCommand.check(),
                new PreviewCommand(),
                new VerifyCommand(),
                JobCommand.replay(),
                new WatermarkCommand(),
                new CopyCommand(),
                new MigrateCommand(),
                new MirrorCommand(server),
                new TemplateCommand(),
                new PluginsCommand(),
                new JobsCommand(),
                new StatusCommand(),
                new CancelCommand(),
                new ClusterCommand()));
        if (server) {
            commands.addAll(List.of(new NodesCommand(), new DrainCommand()));
        }
        return commands;
    }

    public final String name() {
        return name;
    }

    public final String description() {
        return description;
    }

    /**
     * Runs the command and gives its {@link ExitStatus}.
     *
     * @param typed how the user calls the command in this host, such as {@code datax:run}
     */
    public final int execute(String typed, List<String> words, Console console) {
        try {
            CommandLine line = parse(words);
            if (line.hasOption(HELP)) {
                console.out().print(help(typed));
                return ExitStatus.SUCCESS;
            }
            if (needsAdministrator && !console.administrator()) {
                throw new JobException(typed + " needs the Karaf role admin, which this user lacks.");
            }
            return run(line, console);
        } catch (MisuseException e) {
            console.err().printf("%s: %s. See \"%s --help\".%n", typed, e.getMessage(), typed);
            return ExitStatus.MISUSE;
        } catch (InterruptedException e) {
            return ExitStatus.CANCELLED;
        } catch (RefusedException e) {
            e.errors().forEach(error -> console.err().println("Error: " + error));
            return ExitStatus.FAILURE;
        } catch (JobException e) {
            console.err().println("Error: " + e.getMessage());
            return ExitStatus.FAILURE;
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    abstract int run(CommandLine line, Console console) throws MisuseException, InterruptedException;

    /** For a command that starts nothing, stops nothing and shows no rows. */
    final void openToEveryUser() {
        needsAdministrator = false;
    }

    /** What Tab offers as an operand, counted from 0. */
    public List<String> operandChoices(Supplier<JobService> engine, int position) {
        return List.of();
    }

    /** Whether an operand, counted from 0, names a file. */
    public boolean takesFile(int position) {
        return false;
    }

    public final List<String> optionNames() {
        return options.getOptions().stream()
                .map(option -> "--" + option.getLongOpt())
                .toList();
    }

    /** What the help calls the value that must follow a word, if the word is such an option. */
    public final Optional<String> valueName(String word) {
        return word.startsWith("-")
                ? Optional.ofNullable(options.getOption(word)).map(Option::getArgName)
                : Optional.empty();
    }

    /** Adds an option that not every host has. */
    final void offer(Option option) {
        options.addOption(option);
    }

    static int number(CommandLine line, Option option, int absent, int most) throws MisuseException {
        String text = line.getOptionValue(option, String.valueOf(absent));
        if (!text.matches("[1-9][0-9]{0,8}") || Integer.parseInt(text) > most) {
            throw new MisuseException(spelling(option) + " takes a number from 1 to " + most);
        }
        return Integer.parseInt(text);
    }

    static Option flag(String longName, String description) {
        return new Option(null, longName, false, description);
    }

    /** An option that takes a value. */
    static Option option(String longName, String valueName, String description) {
        return option(null, longName, valueName, description);
    }

    static Option option(@Nullable String letter, String longName, String valueName, String description) {
        return Option.builder(letter)
                .longOpt(longName)
                .hasArg()
                .argName(valueName)
                .desc(description)
                .get();
    }

    private CommandLine parse(List<String> words) throws MisuseException {
        try {
            return DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options, words.stream().flatMap(this::detach).toArray(String[]::new));
        } catch (UnrecognizedOptionException e) {
            // What follows an equals sign may be a password.
            throw new MisuseException("unknown option " + e.getOption().split("=", 2)[0]);
        } catch (MissingArgumentException e) {
            throw new MisuseException(spelling(e.getOption()) + " lacks its value");
        } catch (ParseException e) {
            throw new MisuseException(String.valueOf(e.getMessage()));
        }
    }

    /** Parts {@code -p-Da=1}, which DataX's users write and the parser would cut at the equals sign. */
    private Stream<String> detach(String word) {
        boolean attached =
                word.startsWith("-") && word.indexOf('-', 1) == 2 && options.hasShortOption(word.substring(1, 2));
        return attached ? Stream.of(word.substring(0, 2), word.substring(2)) : Stream.of(word);
    }

    private String help(String typed) {
        Table table = new Table("  ");
        options.getOptions().stream()
                .sorted(Comparator.comparing(HELP::equals))
                .forEach(option -> table.add(spelling(option), option.getDescription()));
        return "Usage: %s [OPTIONS] %s%n%s%n%n%s".formatted(typed, operands, description, table);
    }

    private static String spelling(Option option) {
        return (option.getOpt() == null ? "" : "-" + option.getOpt() + ", ")
                + "--" + option.getLongOpt()
                + (option.hasArg() ? " " + option.getArgName() : "");
    }
}
