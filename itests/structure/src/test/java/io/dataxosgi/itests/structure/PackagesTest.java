package io.dataxosgi.itests.structure;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for the packages of all modules together, which Checkstyle sees one file at a time. */
class PackagesTest {
    private static final int MOST_CLASSES = 30;

    private static List<SourcePackage> all;
    private static List<SourcePackage> main;

    @BeforeAll
    static void readSources() throws IOException {
        all = SourcePackage.findAll(Path.of("."));
        main = all.stream().filter(found -> !found.isTest()).toList();
        assertThat(main).extracting(SourcePackage::name).contains("io.dataxosgi.spi", "io.dataxosgi.plugin.sqlite");
    }

    @Test
    void noPackageHasMoreThanThirtyClasses() {
        assertThat(all)
                .filteredOn(found -> found.classes() > MOST_CLASSES)
                .map(found -> found.name() + " has " + found.classes() + " classes in " + found.module())
                .isEmpty();
    }

    @Test
    void thereIsNoCycleBetweenPackages() {
        assertThat(cycles(main)).as("the packages in cycles, and what they use").isEmpty();
    }

    @Test
    void aModuleWithSeveralPackagesPutsThemInLayers() {
        main.stream().collect(groupingBy(SourcePackage::module, counting())).forEach((module, packages) -> {
            if (packages > 1) {
                assertThat(module.resolve("import-control.xml")).exists();
            }
        });
    }

    @Test
    void noModuleUsesThePackagesOfAPlugin() {
        List<SourcePackage> plugins = main.stream()
                .filter(found -> found.module().startsWith("./plugin-bundles"))
                .toList();

        assertThat(plugins)
                .isNotEmpty()
                .allSatisfy(plugin -> assertThat(main)
                        .filteredOn(user -> !user.module().equals(plugin.module())
                                && user.uses().contains(plugin.name()))
                        .map(user -> user.name() + " uses " + plugin.name())
                        .isEmpty());
    }

    @Test
    void aCycleIsFoundThroughImportsAndFullNamesButNotThroughComments(@TempDir Path root) throws IOException {
        Map<String, String> sources = Map.of(
                "a", "import io.b.X;",
                "b", "import static io.c.X.y;\nimport io.below.X;",
                "c", "class X extends io.a.X {}",
                "above", "import io.a.X;",
                "below", "/** For {@link io.a.X}. */");
        for (String name : sources.keySet()) {
            Path folder = Files.createDirectories(root.resolve("module/src/main/java/io/" + name));
            Files.writeString(folder.resolve("X.java"), sources.get(name));
        }

        assertThat(cycles(SourcePackage.findAll(root))).containsOnlyKeys("io.a", "io.b", "io.c");
    }

    /** Takes away the packages at the top and at the bottom, until only cycles are left. */
    private static Map<String, Set<String>> cycles(List<SourcePackage> packages) {
        Map<String, Set<String>> uses = new TreeMap<>();
        for (SourcePackage user : packages) {
            Set<String> used = uses.computeIfAbsent(layer(user.name()), name -> new TreeSet<>());
            user.uses().forEach(name -> used.add(layer(name)));
            used.remove(layer(user.name()));
        }
        boolean shrunk = true;
        while (shrunk) {
            Set<String> usedByAny = new TreeSet<>();
            for (Set<String> used : uses.values()) {
                used.retainAll(uses.keySet());
                usedByAny.addAll(used);
            }
            shrunk = uses.keySet().retainAll(usedByAny) | uses.values().removeIf(Set::isEmpty);
        }
        return uses;
    }

    /** Three packages of the SPI name one another in released signatures, so they count as one. */
    private static String layer(String name) {
        return name.replaceFirst("^(io\\.dataxosgi\\.spi)\\.(config|row)$", "$1");
    }
}
