package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.JobException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What is wrong with a job file, gathered so that the user learns all of it at once. */
public final class Findings {
    private static final int MOST_KEPT = 100;

    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private int errorCount;

    public void error(String message) {
        errorCount++;
        keep(errors, message);
    }

    public void warning(String message) {
        keep(warnings, message);
    }

    /** Runs a step, and records its failure as an error. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (JobException e) {
            error(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Counts repeats too, so that a caller can tell whether its own step found any. */
    public int errorCount() {
        return errorCount;
    }

    public List<String> errors() {
        return List.copyOf(errors);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    private static void keep(Set<String> messages, String message) {
        messages.add(messages.size() < MOST_KEPT ? message : "... and more; only " + MOST_KEPT + " are listed");
    }
}
