package io.dataxosgi.itests.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A plugin that {@code plugin-bundles/pom.xml} misses would silently stay out of the build or the distribution. */
class PluginListTest {
    private static final Path PLUGINS = Path.of("plugin-bundles");

    @Test
    void everyPluginIsAModuleAndADependencyUnderANameThatTheDistributionKnows() throws IOException {
        List<String> folders = new ArrayList<>();
        List<String> artifactIds = new ArrayList<>();
        try (Stream<Path> files = Files.walk(PLUGINS, 3)) {
            for (Path bnd : files.filter(file -> file.endsWith("bnd.bnd")).toList()) {
                folders.add(PLUGINS.relativize(bnd.getParent()).toString());
                artifactIds.add(valuesAfterParent(bnd.resolveSibling("pom.xml"), "artifactId")
                        .get(0));
            }
        }

        assertThat(valuesAfterParent(PLUGINS.resolve("pom.xml"), "module")).containsAll(folders);
        assertThat(valuesAfterParent(PLUGINS.resolve("pom.xml"), "artifactId")).containsAll(artifactIds);
        assertThat(artifactIds).isNotEmpty().allMatch(id -> id.matches("datax-(plugin|store|format)-.+"));
    }

    private static List<String> valuesAfterParent(Path pom, String element) throws IOException {
        return Pattern.compile("<" + element + ">(.*?)</")
                .matcher(Files.readString(pom).split("</parent>")[1])
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
