package io.dataxosgi.spi.config;

import java.util.ArrayList;
import java.util.List;

/** What a plugin declares about itself. Immutable. */
public final class PluginSpec {
    private final String description;
    private final List<Parameter<?>> parameters;

    private PluginSpec(String description, List<Parameter<?>> parameters) {
        this.description = description;
        this.parameters = parameters;
    }

    /** Starts a declaration, with one sentence on what the plugin does. */
    public static PluginSpec of(String description, Parameter<?>... parameters) {
        return new PluginSpec(description, List.of(parameters));
    }

    /** A copy with more parameters, such as those of a kit. */
    public PluginSpec with(List<? extends Parameter<?>> more) {
        List<Parameter<?>> all = new ArrayList<>(parameters);
        all.addAll(more);
        return new PluginSpec(description, List.copyOf(all));
    }

    public String description() {
        return description;
    }

    public List<Parameter<?>> parameters() {
        return parameters;
    }
}
