package io.dataxosgi.engine.registry;

import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.engine.jobfile.Spelling;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.osgi.framework.VersionRange;

/** Says why a job cannot have the plugin that it names, and what it can have. */
final class MissingPlugin {
    private static final String JARS = "Jars built for DataX do not load; they must be rebuilt as bundles";

    private MissingPlugin() {}

    static String explain(HeldServices held, Class<? extends Plugin> type, String name, Optional<VersionRange> pin) {
        Deployment host = held.deployment();
        List<String> versions = held.inService(type).stream()
                .filter(offer -> offer.property(Plugin.NAME).contains(name))
                .map(offer -> offer.version().toString())
                .toList();
        if (pin.isPresent() && !versions.isEmpty()) {
            return "no version of " + name + " is in " + pin.get() + "; there is " + String.join(", ", versions)
                    + ". Change \"version\", or put that version's jar into deploy/";
        }
        for (Deployment.Refusal refusal : host.refusals()) {
            if (refusal.plugins().contains(name)) {
                return name + " is not in service: " + refusal.reason();
            }
        }
        if (!versions.isEmpty()) {
            return name + " is installed but failed to start; replace its jar in deploy/";
        }
        host.loadAll();
        Set<String> names = new TreeSet<>();
        held.inService(type).forEach(offer -> names.addAll(offer.property(Plugin.NAME)));
        String kind = Leases.kindOf(type);
        Optional<String> substitute = DataxSubstitutes.substituteFor(kind, name)
                .filter(advice -> names.stream().noneMatch(name::equalsIgnoreCase));
        if (substitute.isPresent()) {
            return name + " is a DataX plugin that this installation does not have. Instead, " + substitute.get() + ". "
                    + JARS;
        }
        return "there is no " + kind + " \"" + name + '"'
                + Spelling.suggest(name, names).orElse("") + "; "
                + (names.isEmpty() ? "put" : "use one of " + String.join(", ", names) + ", or put")
                + " its bundle into deploy/" + (type == FileStore.class || type == FileFormat.class ? "" : ". " + JARS);
    }
}
