package io.dataxosgi.commands.shell;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.Command;
import io.dataxosgi.spi.JobException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.karaf.shell.api.console.Candidate;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.FileCompleter;

/** What Tab offers for one command: its name, options, files, plugin names and run ids. The shell picks by prefix. */
record ShellCompleter(Command command, Supplier<JobService> engine, String qualifiedName, boolean scoped)
        implements Completer {

    @Override
    public int complete(Session session, CommandLine line, List<String> candidates) {
        List<Candidate> found = new ArrayList<>();
        completeCandidates(session, line, found);
        found.forEach(candidate -> candidates.add(candidate.value()));
        return 0;
    }

    @Override
    public void completeCandidates(Session session, CommandLine line, List<Candidate> candidates) {
        List<String> before = List.of(line.getArguments()).subList(0, Math.max(0, line.getCursorArgumentIndex()));
        if (before.isEmpty()) {
            offer(List.of(scoped ? command.name() : qualifiedName), candidates);
        } else if (qualifiedName.equals(session.resolveCommand(before.get(0)))) {
            completeArgument(session, line, before.subList(1, before.size()), candidates);
        }
    }

    private void completeArgument(Session session, CommandLine line, List<String> before, List<Candidate> candidates) {
        int operands = 0;
        Optional<String> awaitedValue = Optional.empty();
        for (String word : before) {
            if (awaitedValue.isEmpty() && !word.startsWith("-")) {
                operands++;
            }
            awaitedValue = awaitedValue.isPresent() ? Optional.empty() : command.valueName(word);
        }
        if (awaitedValue.isPresent()) {
            if (awaitedValue.get().equals("FILE")) {
                offerFiles(session, line, candidates);
            }
        } else if (Objects.requireNonNullElse(line.getCursorArgument(), "").startsWith("-")) {
            offer(command.optionNames(), candidates);
        } else if (command.takesFile(operands)) {
            offerFiles(session, line, candidates);
        } else {
            try {
                offer(command.operandChoices(engine, operands), candidates);
            } catch (JobException e) {
                // The command itself will say what is wrong.
            }
        }
    }

    private static void offer(List<String> words, List<Candidate> candidates) {
        words.forEach(word -> candidates.add(new Candidate(word, true)));
    }

    /** The server's files are no business of a user who cannot run them. */
    private static void offerFiles(Session session, CommandLine line, List<Candidate> candidates) {
        if (ShellCommand.isAdministrator()) {
            new FileCompleter() {
                @Override
                protected Path getUserDir() {
                    return session.currentDir();
                }
            }.completeCandidates(session, line, candidates);
        }
    }
}
