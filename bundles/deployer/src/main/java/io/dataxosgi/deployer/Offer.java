package io.dataxosgi.deployer;

import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.job.Hook;
import io.dataxosgi.spi.Plugin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.apache.felix.utils.manifest.Clause;
import org.apache.felix.utils.manifest.Parser;

/**
 * What a bundle's manifest says that it offers.
 *
 * @param plugins the names of its readers, writers and transformers
 * @param addOn whether it has a service that every job uses without naming it
 */
record Offer(Set<String> plugins, boolean addOn) {
    private static final Set<String> ADD_ONS =
            Set.of(Hook.class.getName(), Communicator.class.getName(), Reporter.class.getName());

    /** Reads a jar's manifest from {@code content}, which is the jar or a copy of it. */
    static Offer read(Path jar, Path content) throws DeployException {
        try (JarFile file = new JarFile(content.toFile(), false)) {
            Manifest manifest = file.getManifest();
            Attributes headers = manifest == null ? new Attributes() : manifest.getMainAttributes();
            if (headers.getValue("Bundle-SymbolicName") == null) {
                throw new DeployException(jar, "is not an OSGi bundle. Rebuild it as one, with bnd.", null);
            }
            return of(Parser.parseHeader(headers.getValue("Provide-Capability")));
        } catch (IOException | IllegalArgumentException e) {
            throw DeployException.unreadable(jar, e);
        }
    }

    private static Offer of(Clause[] capabilities) {
        return new Offer(
                values(capabilities, Plugin.NAME, Plugin.NAME),
                !Collections.disjoint(values(capabilities, "osgi.service", "objectClass"), ADD_ONS));
    }

    /** An attribute may be written with a type, as in {@code objectClass:List<String>="a,b"}. */
    private static Set<String> values(Clause[] capabilities, String namespace, String attribute) {
        return Arrays.stream(capabilities)
                .filter(capability -> capability.getName().equals(namespace))
                .flatMap(capability -> Arrays.stream(capability.getAttributes()))
                .filter(found -> found.getName().split(":", 2)[0].equals(attribute))
                .flatMap(found -> Arrays.stream(found.getValue().split(",")))
                .map(String::strip)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Whether the bundle is there only for others to import. */
    boolean library() {
        return plugins.isEmpty() && !addOn;
    }
}
