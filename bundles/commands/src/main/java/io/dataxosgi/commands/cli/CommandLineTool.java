package io.dataxosgi.commands.cli;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.ClassicRunCommand;
import io.dataxosgi.commands.Command;
import io.dataxosgi.commands.Console;
import io.dataxosgi.commands.ExitStatus;
import io.dataxosgi.commands.display.Table;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code bin/datax}. It is offered under an interface of the JDK, which the launcher can call from outside OSGi. */
@Component
public final class CommandLineTool implements ToolProvider {
    private final JobService engine;
    private final String version;
    private final int columns;

    @Activate
    public CommandLineTool(@Reference JobService engine, BundleContext context) {
        this.engine = engine;
        this.version = context.getBundle().getVersion().toString();
        // Java cannot tell whether standard error is a terminal, so bin/datax does.
        this.columns = Integer.getInteger("datax.columns", 0);
    }

    @Override
    public String name() {
        return "datax";
    }

    @Override
    public int run(PrintWriter out, PrintWriter err, String... args) {
        List<Command> listed = Command.all(false);
        if (args.length == 0) {
            err.print(help(listed));
            return ExitStatus.MISUSE;
        }
        Optional<Command> chosen = Stream.concat(listed.stream(), Stream.of(new ClassicRunCommand()))
                .filter(command -> command.name().equals(args[0]))
                .findFirst();
        if (chosen.isPresent()) {
            Console console =
                    new Console(() -> engine, out, err, columns, Path.of("").toAbsolutePath(), true, true);
            return chosen.get().execute("datax " + args[0], List.of(args).subList(1, args.length), console);
        }
        switch (args[0]) {
            case "help", "--help", "-h" -> out.print(help(listed));
            case "--version" -> out.println("DataX OSGi " + version);
            default -> {
                err.println("datax: unknown command \"" + args[0] + "\". See \"datax --help\".");
                return ExitStatus.MISUSE;
            }
        }
        return ExitStatus.SUCCESS;
    }

    private static String help(List<Command> commands) {
        Table table = new Table("  ");
        commands.forEach(command -> table.add(command.name(), command.description()));
        table.add("prepare", "Make the archive of classes that speeds up every start, and wait for it.");
        table.add("server", "Run Karaf in the foreground, for bin/client and ssh.");
        return "Usage: datax COMMAND [OPTIONS]\nMove data as a DataX job file describes.\n\n" + table
                + "\nSee \"datax COMMAND --help\" for a command's options.\n";
    }
}
