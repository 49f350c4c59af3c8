package io.dataxosgi.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;

/** Runs commands in the benchmark's folder, where the databases' clients find their servers by the environment. */
record Shell(Path folder, Map<String, String> environment) {
    static String quote(Object word) {
        return "'" + word.toString().replace("'", "'\\''") + "'";
    }

    /** A script that runs two commands side by side, and fails if either does. */
    static String both(IntFunction<String> command) {
        return "(" + command.apply(0) + ") & (" + command.apply(1) + ") && wait $!";
    }

    /** Returns what the script printed. It must succeed. */
    String run(String script, String... launcher) {
        List<String> command = new ArrayList<>(List.of(launcher));
        command.addAll(List.of("bash", "-eo", "pipefail", "-c", script));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                throw new IllegalStateException(
                        script + " failed: " + output.substring(Math.max(0, output.length() - 3000)));
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Returns the file's name. */
    String save(String name, String text) {
        try {
            Files.writeString(folder.resolve(name), text);
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
