package io.dataxosgi.blackbox.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command about to be run, in an environment as bare as that of cron. */
public final class Launch {
    private final ProcessBuilder builder;
    private final Path scratch;

    Launch(Path scratch, List<String> command) {
        this.scratch = scratch;
        // A build that runs in the background ignores SIGINT, and its children would inherit that.
        builder = new ProcessBuilder(Stream.concat(Stream.of("env", "--default-signal=INT,HUP"), command.stream())
                .toList());
        builder.directory(scratch.toFile()).environment().clear();
        with("PATH", "/usr/bin:/bin").with("JAVA_HOME", System.getProperty("java.home"));
    }

    public Launch with(String variable, Object value) {
        builder.environment().put(variable, value.toString());
        return this;
    }

    public Launch in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    /** Runs the command on a pseudo-terminal, whose screen becomes the standard output. */
    public Launch onTerminal() {
        String line = builder.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "stty cols 100 rows 30; exec ", ""));
        builder.command("script", "-qefc", line, "/dev/null");
        return with("TERM", "xterm");
    }

    public Running start() throws IOException {
        return new Running(builder, scratch);
    }

    public Result run() throws IOException, InterruptedException {
        try (Running running = start()) {
            return running.finish();
        }
    }
}
