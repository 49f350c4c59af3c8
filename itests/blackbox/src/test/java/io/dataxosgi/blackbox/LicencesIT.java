package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The list of what others have made, against the jars of the distribution. */
class LicencesIT {
    @Test
    void everyJarOfAnotherMakerIsListed(@TempDir Path folder) throws Exception {
        // The shared installation also holds what other tests and its server have put there.
        Installation datax = new Installation(folder);
        String list = Files.readString(datax.resolve("THIRD-PARTY.txt"));
        List<String> jars = new ArrayList<>();
        try (Stream<Path> files = Files.walk(datax.home())) {
            for (Path jar :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                jars.add(jar.getFileName().toString());
                if (jar.getFileName().toString().startsWith("datax-")) {
                    try (ZipFile bundle = new ZipFile(jar.toFile())) {
                        bundle.stream()
                                .map(ZipEntry::getName)
                                .filter(name -> name.endsWith(".jar"))
                                .forEach(jars::add);
                    }
                }
            }
        }
        List<String> families = Pattern.compile("[\\w.-]{4,}(?=\\*)")
                .matcher(list)
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(list)
                .contains("com.oracle.database.jdbc:ojdbc11:", "org.postgresql:postgresql:")
                .doesNotContainIgnoringCase("unknown licen");
        assertThat(jars)
                .map(jar -> jar.replaceAll(".*/|(-\\d.*)?\\.jar$", ""))
                .contains("ojdbc11")
                .filteredOn(name -> !name.startsWith("datax-")
                        && !list.contains(":" + name + ":")
                        && families.stream().noneMatch(name::startsWith))
                .as("what distribution/src/main/third-party.ftl lacks")
                .isEmpty();
    }
}
