package io.dataxosgi.spi.config;

import io.dataxosgi.spi.Guarantee;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a plugin declares about itself. Immutable. */
public final class PluginSpec {
    private final String description;
    private final List<Parameter<?>> parameters;
    private final Set<Guarantee> guarantees;
    private final Set<Integer> stateFormats;
    private final List<String> addresses;

    private PluginSpec(
            String description,
            List<Parameter<?>> parameters,
            Set<Guarantee> guarantees,
            Set<Integer> stateFormats,
            List<String> addresses) {
        this.addresses = addresses;
        this.description = description;
        this.parameters = parameters;
        this.guarantees = guarantees;
        this.stateFormats = stateFormats;
    }

    /** Starts a declaration, with one sentence on what the plugin does. */
    public static PluginSpec of(String description, Parameter<?>... parameters) {
        return new PluginSpec(description, List.of(parameters), Set.of(Guarantee.NONE), Set.of(1), List.of());
    }

    /** A copy with more parameters, such as those of a kit. */
    public PluginSpec with(List<? extends Parameter<?>> more) {
        List<Parameter<?>> all = new ArrayList<>(parameters);
        all.addAll(more);
        return new PluginSpec(description, List.copyOf(all), guarantees, stateFormats, addresses);
    }

    /** A copy for a writer that can give these guarantees. A job that asks for another is refused. */
    public PluginSpec giving(Guarantee... given) {
        return new PluginSpec(
                description,
                parameters,
                Collections.unmodifiableSet(EnumSet.of(Guarantee.NONE, given)),
                stateFormats,
                addresses);
    }

    /** A copy that reads these formats of {@code State}, not just 1. A load that stored another is not resumed. */
    public PluginSpec readingStateFormats(Integer... formats) {
        return new PluginSpec(description, parameters, guarantees, Set.of(formats), addresses);
    }

    /**
     * A copy for a plugin that {@code copy} may choose. The plugin with the longest match is taken.
     *
     * @param served starts of URLs, such as {@code jdbc:mysql:}; extensions, such as {@code .csv}; {@code /} for
     *     folders; or {@code *} for the files of any store that no other plugin serves
     */
    public PluginSpec serving(List<String> served) {
        return new PluginSpec(description, parameters, guarantees, stateFormats, List.copyOf(served));
    }

    public List<String> addresses() {
        return addresses;
    }

    public String description() {
        return description;
    }

    public List<Parameter<?>> parameters() {
        return parameters;
    }

    public Set<Guarantee> guarantees() {
        return guarantees;
    }

    public Set<Integer> stateFormats() {
        return stateFormats;
    }
}
