package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.felix.utils.manifest.Clause;
import org.apache.felix.utils.manifest.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The dependencies between the bundles, as their generated headers show them. */
class ImportsIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    static Stream<String> plugins() throws IOException {
        try (Stream<Path> files = Files.list(DATAX.get().resolve("deploy"))) {
            return files
                    .map(file -> "deploy/" + file.getFileName())
                    .filter(name -> name.endsWith(".jar"))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("plugins")
    void aPluginImportsOnlyTheSpiOfOursAndExportsNothing(String jar) throws IOException {
        assertThat(packages(jar, "Import-Package"))
                .noneMatch(name -> name.startsWith("org.apache.karaf"))
                .filteredOn(name -> name.startsWith("io.dataxosgi"))
                .isNotEmpty()
                .allMatch(name -> name.startsWith("io.dataxosgi.spi"));
        assertThat(packages(jar, "Export-Package")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "spi, io.dataxosgi.spi.*",
        "api, io.dataxosgi.(spi|api).*",
        "communicator, io.dataxosgi.(spi|api).*",
        "deployer, io.dataxosgi.(spi|api).*|org.osgi.*|org.slf4j",
        "engine, io.dataxosgi.(spi|api).*|org.osgi.*|org.slf4j.*|com.google.gson.*|com.sun.management|javax.crypto.*"
    })
    void theCoreImportsNoPluginNoKarafAndNoIgnite(String bundle, String allowed) throws IOException {
        assertThat(packages("lib/felix/bundles/datax-" + bundle + ".jar", "Import-Package"))
                .allMatch(name -> name.matches(allowed));
    }

    @Test
    void theEngineExportsNothing() throws IOException {
        assertThat(packages("lib/felix/bundles/datax-engine.jar", "Import-Package"))
                .contains("io.dataxosgi.api.job");
        assertThat(packages("lib/felix/bundles/datax-engine.jar", "Export-Package"))
                .isEmpty();
    }

    private static List<String> packages(String jar, String header) throws IOException {
        try (JarFile file = new JarFile(DATAX.get().resolve(jar).toFile())) {
            return Stream.of(Parser.parseHeader(
                            file.getManifest().getMainAttributes().getValue(header)))
                    .map(Clause::getName)
                    .toList();
        }
    }
}
