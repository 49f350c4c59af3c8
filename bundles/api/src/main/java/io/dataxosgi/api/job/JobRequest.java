package io.dataxosgi.api.job;

import io.dataxosgi.api.communication.Communicator;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job to run, and for whom. Immutable. */
public final class JobRequest {
    private final String location;
    private final @Nullable String text;
    private final Map<String, String> variables;
    private final Path workingDirectory;
    private final String mode;
    private final JobListener listener;

    private JobRequest(
            String location,
            @Nullable String text,
            Map<String, String> variables,
            Path workingDirectory,
            String mode,
            JobListener listener) {
        this.location = location;
        this.text = text;
        this.variables = variables;
        this.workingDirectory = workingDirectory;
        this.mode = mode;
        this.listener = listener;
    }

    /** The job at a path, or at a {@code file:}, {@code http:} or {@code https:} URL. */
    public static JobRequest at(String location) {
        return of(location, null);
    }

    /** The job in a text, which messages call by the given name. */
    public static JobRequest ofText(String name, String text) {
        return of(name, text);
    }

    private static JobRequest of(String location, @Nullable String text) {
        return new JobRequest(
                location, text, Map.of(), Path.of("").toAbsolutePath(), Communicator.STANDALONE, new JobListener() {});
    }

    /** Gives the values of <code>${name}</code> in the job. */
    public JobRequest withVariables(Map<String, String> values) {
        return new JobRequest(location, text, Map.copyOf(values), workingDirectory, mode, listener);
    }

    /** Gives the folder from which relative paths start: the job's own, and those in it. */
    public JobRequest withWorkingDirectory(Path folder) {
        return new JobRequest(location, text, variables, folder.toAbsolutePath(), mode, listener);
    }

    /** Gives the execution mode, {@code standalone} by default. {@code local} means the same. */
    public JobRequest withMode(String name) {
        return new JobRequest(location, text, variables, workingDirectory, name, listener);
    }

    public JobRequest withListener(JobListener observer) {
        return new JobRequest(location, text, variables, workingDirectory, mode, observer);
    }

    public String location() {
        return location;
    }

    public Optional<String> text() {
        return Optional.ofNullable(text);
    }

    public Map<String, String> variables() {
        return variables;
    }

    public Path workingDirectory() {
        return workingDirectory;
    }

    public String mode() {
        return mode;
    }

    public JobListener listener() {
        return listener;
    }
}
