package io.dataxosgi.deployer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/** Says in plain words what a bundle needs and the framework lacks. The resolver says it in LDAP filters. */
final class UnmetRequirements {
    private static final Pattern PACKAGE = Pattern.compile("\\(osgi\\.wiring\\.package=([^)]+)\\)");
    private static final Pattern VERSION = Pattern.compile("(?<!!)\\(version>?=([^)]+)\\)");
    private static final String SPI = "io.dataxosgi.spi";

    private UnmetRequirements() {}

    /** The rest of a sentence about the bundle's jar, if it lacks something. */
    static Optional<String> unmet(Bundle bundle, FrameworkWiring framework) {
        List<String> unmet = bundle.adapt(BundleRevision.class).getDeclaredRequirements(null).stream()
                .filter(need ->
                        isMandatory(need) && framework.findProviders(need).isEmpty())
                .map(UnmetRequirements::describe)
                .distinct()
                .toList();
        return unmet.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "needs " + String.join(" and ", unmet)
                                + ", which this installation lacks. Add a bundle that has it to deploy/, or rebuild the plugin.");
    }

    private static boolean isMandatory(BundleRequirement need) {
        Map<String, String> directives = need.getDirectives();
        return "mandatory".equals(directives.getOrDefault(Constants.RESOLUTION_DIRECTIVE, "mandatory"))
                && "resolve".equals(directives.getOrDefault(Constants.EFFECTIVE_DIRECTIVE, "resolve"));
    }

    private static String describe(BundleRequirement need) {
        String filter = need.getDirectives().getOrDefault(Constants.FILTER_DIRECTIVE, "");
        Matcher version = VERSION.matcher(filter);
        String least = version.find() ? version.group(1) : "";
        Matcher name = PACKAGE.matcher(filter);
        if (name.find()) {
            String what = name.group(1).startsWith(SPI) ? "the SPI" : "the package " + name.group(1);
            return least.isEmpty() || least.equals("0.0.0") ? what : "version " + least + " of " + what;
        }
        return need.getNamespace().equals("osgi.ee") ? "Java " + least : need.getNamespace() + " " + filter;
    }
}
