package io.dataxosgi.deployer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.job.Hook;
import io.dataxosgi.spi.Plugin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.apache.felix.utils.manifest.Clause;
import org.apache.felix.utils.manifest.Parser;

/**
 * What a bundle's manifest says that it offers.
 *
 * @param plugins the names of its readers, writers, transformers, stores and formats
 * @param addOn whether it has a service that every job uses without naming it
 * @param drivers the classes that may be JDBC drivers, if the jar offers nothing else
 * @param exports the header that lists the packages it has for others; may be empty
 * @param mayServe false if its plugins serve no address
 */
record JarManifest(Set<String> plugins, boolean addOn, List<String> drivers, String exports, boolean mayServe) {
    private static final String DRIVER_LIST = "META-INF/services/java.sql.Driver";
    private static final Set<String> ADD_ONS =
            Set.of(Hook.class.getName(), Communicator.class.getName(), Reporter.class.getName());

    /** Reads a jar's manifest from {@code content}, which is the jar or a copy of it. */
    static JarManifest read(Path jar, Path content) throws DeployException {
        try (JarFile file = new JarFile(content.toFile(), false)) {
            Manifest manifest = file.getManifest();
            Attributes headers = manifest == null ? new Attributes() : manifest.getMainAttributes();
            Clause[] capabilities = Parser.parseHeader(headers.getValue("Provide-Capability"));
            Set<String> plugins = values(capabilities, Plugin.NAME, Plugin.NAME);
            boolean addOn = !Collections.disjoint(values(capabilities, "osgi.service", "objectClass"), ADD_ONS);
            boolean bundle = headers.getValue("Bundle-SymbolicName") != null;
            List<String> drivers = plugins.isEmpty() && !addOn ? drivers(file, bundle) : List.of();
            if (!bundle && drivers.isEmpty()) {
                throw new DeployException(
                        jar, "is not an OSGi bundle or a JDBC driver. Rebuild it as a bundle, with bnd.", null);
            }
            String exports = Objects.requireNonNullElse(headers.getValue("Export-Package"), "");
            boolean mayServe = !"none".equals(headers.getValue("DataX-Addresses"));
            return new JarManifest(plugins, addOn, drivers, exports, mayServe);
        } catch (IOException | IllegalArgumentException e) {
            throw DeployException.unreadable(jar, e);
        }
    }

    /** Drivers older than JDBC 4 do not list themselves, and are known by their names. */
    private static List<String> drivers(JarFile file, boolean bundle) throws IOException {
        JarEntry list = file.getJarEntry(DRIVER_LIST);
        if (list != null) {
            String text = new String(file.getInputStream(list).readAllBytes(), UTF_8);
            return text.lines()
                    .map(line -> line.replaceFirst("#.*", "").strip())
                    .filter(name -> !name.isEmpty())
                    .toList();
        }
        return bundle
                ? List.of()
                : file.stream()
                        .map(JarEntry::getName)
                        .filter(name -> name.matches("[\\w/]*Driver\\.class"))
                        .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
                        .toList();
    }

    boolean isDriver() {
        return !drivers.isEmpty();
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

    /** Whether the bundle is there for others to import. */
    boolean library() {
        return plugins.isEmpty() && !addOn && !exports.isEmpty();
    }
}
