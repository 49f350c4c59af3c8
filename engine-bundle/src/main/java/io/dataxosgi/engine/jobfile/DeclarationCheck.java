package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Holds an object of a job file against its declared parameters, at every depth. */
public final class DeclarationCheck {
    private final Findings findings;
    private final Consumer<String> secrets;
    private final StrayKeys strays;

    /** Creates a check that also tells {@code secrets} the value of each secret parameter. */
    public DeclarationCheck(Findings findings, Consumer<String> secrets) {
        this.findings = findings;
        this.secrets = secrets;
        this.strays = new StrayKeys(findings);
    }

    /**
     * Returns whether every value now has its declared type. A faulty scalar that is optional is reported and removed,
     * so that the plugin can still look for the mistakes in the rest.
     */
    public boolean passes(ObjectConfig config, List<Parameter<?>> declared) {
        strays.add(config, declared);
        boolean passes = true;
        boolean removed = false;
        for (Parameter<?> parameter : declared) {
            if (config.has(parameter) || parameter.isRequired()) {
                Optional<?> value = findings.attempt(() -> config.get(parameter));
                if (value.isPresent()) {
                    passes &= check(config, parameter, value.get());
                } else if (isOptionalScalar(parameter) && config.remove(parameter)) {
                    removed = true;
                } else {
                    passes = false;
                }
            } else if (parameter.type() instanceof ValueType.Struct absent) {
                strays.add(config.section(parameter), absent.members());
            }
        }
        if (removed) {
            findings.settle(config.place());
        }
        return passes;
    }

    private static boolean isOptionalScalar(Parameter<?> parameter) {
        return !parameter.isRequired()
                && !(parameter.type() instanceof ValueType.ListOf || parameter.type() instanceof ValueType.Struct);
    }

    /** Judges the keys that no object took. It is the last step. */
    public void reportStrayKeys() {
        strays.report();
    }

    private boolean check(ObjectConfig config, Parameter<?> parameter, Object value) {
        if (!parameter.mayBeEmpty() && (value.equals("") || value.equals(List.of()))) {
            findings.error(config.place(parameter) + ": must not be empty" + ObjectConfig.hint(parameter));
            return false;
        }
        if (config.isReadAsJsonText(parameter)) {
            findings.warning(config.place(parameter) + ": a text belongs here, so this is read as its JSON text");
        }
        return descend(value, parameter.type(), parameter.isSecret());
    }

    private boolean descend(Object value, ValueType type, boolean secret) {
        if (type instanceof ValueType.Struct struct) {
            return passes((ObjectConfig) value, struct.members());
        }
        boolean passes = true;
        if (type instanceof ValueType.ListOf list) {
            for (Object element : (List<?>) value) {
                passes &= descend(element, list.element(), secret);
            }
        } else if (secret) {
            secrets.accept(value.toString());
        }
        return passes;
    }
}
