package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.config.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the keys that have no effect: misspelt, in the wrong object, or given twice. One is refused if the job would
 * write other rows than its author meant. The rest only warn, as the jobs in use are full of them.
 */
final class StrayKeys {

    /** How many objects up or down a key is looked for. */
    private static final int MOST_LEVELS = 2;

    /** An object of the job, given or not, with the keys that it takes. */
    private record Scope(ObjectConfig config, List<Parameter<?>> declared) {

        Optional<Parameter<?>> parameter(String key) {
            return declared.stream()
                    .filter(each -> each.name().equals(key) || each.aliases().contains(key))
                    .findFirst();
        }

        Optional<String> nearest(String key) {
            return Spelling.nearest(
                    key,
                    declared.stream()
                            .flatMap(each -> Stream.concat(Stream.of(each.name()), each.aliases().stream()))
                            .toList());
        }

        /** The path, with one step for a list and its elements. */
        List<String> steps() {
            return config.path().isEmpty()
                    ? List.of()
                    : List.of(config.path().replaceAll("\\[\\d+]", "").split("\\."));
        }

        boolean holds(Scope inner) {
            String path = config.path();
            return path.isEmpty() || inner.config.path().startsWith(path + ".");
        }
    }

    /** A declared key, in the object that takes it. */
    private record Home(Scope scope, Parameter<?> parameter) {

        /** Neither a site's default nor a template's blank takes the place of what the stray key says. */
        boolean isTaken(ObjectConfig owner, String stray) {
            return scope.config()
                    .givenIn(owner.fileOf(stray), parameter)
                    .filter(value -> !isEmpty(value) || isEmpty(owner.valueOf(stray)))
                    .isPresent();
        }
    }

    private final Findings findings;
    private final Map<String, Scope> scopes = new LinkedHashMap<>();

    /** The names of the parameters that are declared harmless anywhere in the job. */
    private final Set<String> harmless = new HashSet<>();

    StrayKeys(Findings findings) {
        this.findings = findings;
    }

    void add(ObjectConfig config, List<Parameter<?>> declared) {
        scopes.put(config.path(), new Scope(config, declared));
        declared.stream().filter(Parameter::isHarmless).forEach(parameter -> harmless.add(parameter.name()));
    }

    /** Every key decides what is written unless it is declared not to, so that a new one is safe. */
    private boolean decides(Scope scope, Parameter<?> parameter, @Nullable Object value) {
        boolean onlyHarmless =
                value instanceof Map<?, ?> members && !members.isEmpty() && harmless.containsAll(members.keySet());
        return !(onlyHarmless
                || parameter.isSecret()
                || parameter.isHarmless()
                || scope.steps().stream().anyMatch(harmless::contains));
    }

    /** For when every object has been added, as a key may belong in one that comes later. */
    void report() {
        Map<String, List<Home>> homes = new HashMap<>();
        for (Scope scope : scopes.values()) {
            // The members of a column are everyday words, such as type and format.
            if (!scope.config().path().contains("column[")) {
                scope.declared()
                        .forEach(parameter -> homes.computeIfAbsent(
                                        Spelling.letters(parameter.name()), name -> new ArrayList<>())
                                .add(new Home(scope, parameter)));
            }
        }
        for (Scope scope : scopes.values()) {
            for (String key : scope.config().keys()) {
                scope.parameter(key)
                        .ifPresentOrElse(
                                parameter -> judgeRepeat(scope, key, parameter),
                                () -> judgeUnknown(scope, key, homes.getOrDefault(Spelling.letters(key), List.of())));
            }
        }
    }

    private void judgeRepeat(Scope scope, String key, Parameter<?> parameter) {
        ObjectConfig config = scope.config();
        config.overruled(key)
                .filter(earlier -> decides(scope, parameter, null))
                .ifPresent(earlier -> findings.refusal(config.placeAt(key) + ": \"" + key
                        + "\" has another value on line " + earlier.number() + "; remove one of the two"));
    }

    private void judgeUnknown(Scope scope, String key, List<Home> namesakes) {
        ObjectConfig config = scope.config();
        if (key.startsWith("#") || key.startsWith("//") || key.startsWith("_")) {
            // That is how a key is commented out in plain JSON.
            findings.warning(config.placeAt(key) + ": unknown key \"" + key + "\", which is ignored");
            return;
        }
        Optional<String> meant = scope.nearest(key);
        boolean refused = meant.flatMap(scope::parameter)
                .filter(parameter -> !new Home(scope, parameter).isTaken(config, key))
                .filter(parameter -> decides(scope, parameter, config.valueOf(key)))
                .isPresent();
        String start = config.placeAt(key) + ": unknown key \"" + key + '"';
        List<Home> homes = nearby(scope, namesakes);
        if (EncryptedValues.isMarked(key)) {
            tell(
                    refused,
                    config.placeAt(key) + ": \"" + key
                            + "\" is ignored; to decrypt it, give it as a string and set job.setting.keyVersion");
        } else if (refused || (meant.isPresent() && homes.isEmpty())) {
            String name = meant.orElseThrow();
            String advice = refused ? "; it decides what is written, so write \"" + name + "\" or remove it" : "";
            tell(refused, start + Spelling.question(name) + advice);
        } else if (homes.isEmpty()) {
            findings.warning(start + ", which is ignored");
        } else {
            judgeMisplaced(config, key, homes, start);
        }
    }

    private void judgeMisplaced(ObjectConfig config, String key, List<Home> homes, String start) {
        Home home = homes.get(0);
        Object value = config.valueOf(key);
        // Generators leave empty keys wherever some version of a plugin took them.
        boolean refused = !isEmpty(value)
                && decides(home.scope(), home.parameter(), value)
                && homes.stream().noneMatch(each -> each.isTaken(config, key));
        List<String> steps = home.scope().steps();
        tell(
                refused,
                start + ", which is ignored here; it belongs "
                        + (steps.isEmpty() ? "at the top of the file" : "inside \"" + steps.get(steps.size() - 1) + '"')
                        + (refused ? ", and decides what is written, so move it there or remove it" : ""));
    }

    /** Those in the objects around this one and within it, the closest first. */
    private static List<Home> nearby(Scope scope, List<Home> homes) {
        return homes.stream()
                .filter(home -> scope.holds(home.scope()) || home.scope().holds(scope))
                .filter(home -> levels(scope, home) > 0 && levels(scope, home) <= MOST_LEVELS)
                .sorted(Comparator.comparingInt(home -> levels(scope, home)))
                .toList();
    }

    private static int levels(Scope scope, Home home) {
        return Math.abs(scope.steps().size() - home.scope().steps().size());
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value instanceof List<?> list ? list.stream().allMatch(StrayKeys::isEmpty) : "".equals(value);
    }

    private void tell(boolean refused, String message) {
        if (refused) {
            findings.refusal(message);
        } else {
            findings.warning(message);
        }
    }
}
