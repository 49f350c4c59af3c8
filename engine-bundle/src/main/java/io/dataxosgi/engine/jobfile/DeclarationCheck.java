package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Holds an object of a job file against its declared parameters, at every depth. */
public final class DeclarationCheck {
    private final Findings findings;
    private final Consumer<String> secrets;

    /** Creates a check that also tells {@code secrets} the value of each secret parameter. */
    public DeclarationCheck(Findings findings, Consumer<String> secrets) {
        this.findings = findings;
        this.secrets = secrets;
    }

    /** Returns whether the object has no error. */
    public boolean passes(ObjectConfig config, List<Parameter<?>> declared) {
        int before = findings.errorCount();
        Set<String> known = new LinkedHashSet<>();
        for (Parameter<?> parameter : declared) {
            known.add(parameter.name());
            known.addAll(parameter.aliases());
            if (config.has(parameter) || parameter.isRequired()) {
                findings.attempt(() -> config.get(parameter)).ifPresent(value -> check(config, parameter, value));
            }
        }
        for (String key : config.keys()) {
            if (!known.contains(key)) {
                findings.warning(config.placeAt(key) + ": unknown key \"" + key + '"'
                        + Spelling.suggest(key, known).orElse(", which is ignored"));
            }
        }
        return findings.errorCount() == before;
    }

    private void check(ObjectConfig config, Parameter<?> parameter, Object value) {
        if (parameter.isRequired() && (value.equals("") || value.equals(List.of()))) {
            findings.error(config.place(parameter) + ": must not be empty" + ObjectConfig.hint(parameter));
        }
        descend(value, parameter.type(), parameter.isSecret());
    }

    private void descend(Object value, ValueType type, boolean secret) {
        if (type instanceof ValueType.Struct struct) {
            passes((ObjectConfig) value, struct.members());
        } else if (type instanceof ValueType.ListOf list) {
            ((List<?>) value).forEach(element -> descend(element, list.element(), secret));
        } else if (secret) {
            secrets.accept(value.toString());
        }
    }
}
