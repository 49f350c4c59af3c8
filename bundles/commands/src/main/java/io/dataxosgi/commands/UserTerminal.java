package io.dataxosgi.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.job.CopyTerminal;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.util.Optional;

/** The environment and the terminal of the user of a command. A server has neither. */
record UserTerminal(Console console, boolean asks) implements CopyTerminal {
    /** Java's own console is there only while neither standard stream is redirected. */
    private static final String PROMPT =
            "exec </dev/tty 2>/dev/tty; trap 'stty echo; echo >&2' EXIT; trap exit INT; stty -echo;"
                    + " printf %s \"$0\" >&2; IFS= read -r word && printf %s \"$word\"";

    @Override
    public Optional<String> variable(String name) {
        return console.ownProcess() ? Optional.ofNullable(System.getenv(name)) : Optional.empty();
    }

    @Override
    public Optional<String> askPassword(String prompt) {
        if (!asks) {
            return Optional.empty();
        }
        try {
            Process shell = new ProcessBuilder("sh", "-c", PROMPT, prompt).start();
            String password = new String(shell.getInputStream().readAllBytes(), UTF_8);
            if (shell.onExit().join().exitValue() != 0) {
                throw new IOException("no answer");
            }
            return Optional.of(password);
        } catch (IOException e) {
            throw new JobException(
                    "cannot ask for a password on a terminal; give --password-file, or set DATAX_PASSWORD", e);
        }
    }

    @Override
    public void note(String line) {
        console.err().println(line);
        console.err().flush();
    }
}
