package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.JobException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is wrong with a job file, gathered so that the user learns all of it at once. */
public final class Findings {
    private static final int MOST_KEPT = 100;
    private static final Pattern PLACE = Pattern.compile(".*?:\\d+: [^ ]+(?=: )");
    private static final Pattern QUOTED_VARIABLE = Pattern.compile("\\$\\{[^}]{1,200}+}|\\$\\w++");

    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> refusals = new HashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final Map<String, String> variablesByPlace = new HashMap<>();
    private final Set<String> variables = new HashSet<>();
    private final Set<String> settledPlaces = new HashSet<>();

    public void error(String message) {
        Matcher start = PLACE.matcher(message);
        String place = start.lookingAt() ? start.group() : "";
        if (settledPlaces.contains(place)) {
            return;
        }
        Stream<String> quoted = QUOTED_VARIABLE.matcher(message).results().map(MatchResult::group);
        Stream.concat(Stream.ofNullable(variablesByPlace.get(place)), quoted.filter(variables::contains))
                .findFirst()
                .ifPresentOrElse(
                        variable -> doubt(message + " (no error here, as " + variable + " is not set)"),
                        () -> keep(errors, message));
    }

    /** An error in a job that could run, but perhaps not as it was meant. A check can go on after it. */
    public void refusal(String message) {
        keep(refusals, message);
        keep(errors, message);
    }

    /** Whether there is a whole job, in spite of any refusals. */
    public boolean leaveAJob() {
        return refusals.containsAll(errors);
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

    /** Turns the warnings into errors. */
    public void beStrict() {
        warnings.forEach(warning -> refusal(warning + "; job.setting.strict makes this an error"));
        warnings.clear();
    }

    /** Forgets the errors, for another look at the job. */
    public void clear() {
        errors.clear();
    }

    public List<String> errors() {
        return List.copyOf(errors);
    }

    public List<String> warnings() {
        return Stream.concat(warnings.stream(), doubts.stream()).toList();
    }

    /** A warning about what an offline check cannot know, which is no error even under {@code strict}. */
    void doubt(String message) {
        keep(doubts, message);
    }

    /** From now on, an error at this place, or one that quotes the variable, is only a doubt. */
    void excuse(String place, String variable) {
        variablesByPlace.putIfAbsent(place, variable);
        variables.add(variable);
    }

    /** From now on, an error at this place is taken to follow from one that is known already. */
    void settle(String place) {
        settledPlaces.add(place);
    }

    private static void keep(Set<String> messages, String message) {
        messages.add(messages.size() < MOST_KEPT ? message : "... and more; only " + MOST_KEPT + " are listed");
    }
}
