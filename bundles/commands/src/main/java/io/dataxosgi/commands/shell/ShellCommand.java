package io.dataxosgi.commands.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.Command;
import io.dataxosgi.commands.Console;
import io.dataxosgi.commands.ExitStatus;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.security.AccessController;
import java.util.List;
import java.util.function.Supplier;
import javax.security.auth.Subject;
import org.apache.felix.service.command.Job;
import org.apache.felix.service.command.Process;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Parser;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.api.console.Terminal;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** One command as {@code datax:NAME}. */
record ShellCommand(Command command, Supplier<JobService> engine)
        implements org.apache.karaf.shell.api.console.Command {
    private static final String SCOPE = "datax";
    private static final String MISUSED = ".datax.misused";

    @Override
    public String getScope() {
        return SCOPE;
    }

    @Override
    public String getName() {
        return command.name();
    }

    @Override
    public String getDescription() {
        return command.description();
    }

    @Override
    public Completer getCompleter(boolean scoped) {
        return new ShellCompleter(command, engine, typed(), scoped);
    }

    @Override
    public @Nullable Parser getParser() {
        return null;
    }

    /**
     * Karaf ends a script at an exception, always with status 1; a returned number becomes the status but ends nothing.
     * So a failure is thrown, and misuse is returned and stops the script's later commands of ours.
     */
    @Override
    public @Nullable Object execute(Session session, List<Object> arguments) throws CommandException {
        boolean script = session.getTerminal() == null;
        if (script && session.get(MISUSED) != null) {
            return ExitStatus.MISUSE;
        }
        int status = run(session, arguments.stream().map(String::valueOf).toList());
        if (status == ExitStatus.SUCCESS) {
            return null;
        }
        if (script && status == ExitStatus.MISUSE) {
            session.put(MISUSED, true);
            return status;
        }
        String verdict = typed() + (status == ExitStatus.CANCELLED ? " was cancelled." : " failed.");
        throw new CommandException(verdict, verdict);
    }

    /** Messages go to the console, since over SSH Karaf never flushes the shell's standard error. */
    private int run(Session session, List<String> words) {
        Process process = Process.Utils.current();
        PrintStream console = session.getConsole();
        try (ControlC controlC = new ControlC(session, process.job());
                PrintWriter out = new PrintWriter(new UninterruptibleStream(process.out(), console), false, UTF_8);
                PrintWriter err = new PrintWriter(new UninterruptibleStream(console, console), false, UTF_8)) {
            int columns = columns(session.getTerminal(), process.job());
            Console typedAt = new Console(engine, out, err, columns, session.currentDir(), isAdministrator(), false);
            return command.execute(typed(), words, typedAt);
        }
    }

    private static int columns(@Nullable Terminal terminal, Job job) {
        return terminal == null || terminal.getType().startsWith("dumb") || job.status() != Job.Status.Foreground
                ? 0
                : terminal.getWidth();
    }

    private String typed() {
        return SCOPE + ":" + getName();
    }

    /** Whether the user whose session runs the current thread has Karaf's role admin. */
    @SuppressWarnings("removal") // This is how Karaf 4.4 passes the user on.
    static boolean isAdministrator() {
        Subject user = Subject.getSubject(AccessController.getContext());
        return user != null && user.getPrincipals(RolePrincipal.class).contains(new RolePrincipal("admin"));
    }
}
