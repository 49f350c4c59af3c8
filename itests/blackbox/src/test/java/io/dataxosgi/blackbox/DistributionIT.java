package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user downloads. */
class DistributionIT {
    private static final Path SOURCES = Path.of(System.getProperty("examples")).getParent();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"archive, 220", "small.archive, 80"})
    void anArchiveStaysWithinItsMegabytes(String archive, long megabytes) throws IOException {
        assertThat(Files.size(Path.of(System.getProperty(archive)))).isLessThanOrEqualTo(megabytes * 1_000_000);
    }

    @Test
    void bothCarryTheManualAndTheExamplesAndOfferEachPluginToAStockKaraf() throws Exception {
        String version = System.getProperty("version");
        for (Installation datax : List.of(new Installation(folder), Installation.small(folder))) {
            for (String file : List.of(
                    "README.md",
                    "README.zh.md",
                    "CHANGELOG.md",
                    "docs/jobs.md",
                    "docs/reference/job.md",
                    "examples/plugin/pom.xml")) {
                assertThat(datax.resolve(file)).hasSameBinaryContentAs(SOURCES.resolve(file));
            }
            assertThat(datax.resolve("examples/out")).doesNotExist();
            assertThat(plugins(datax))
                    .isNotEmpty()
                    .allSatisfy(id -> assertThat(
                                    datax.resolve("system/io/dataxosgi/%1$s/%2$s/%1$s-%2$s.jar".formatted(id, version)))
                            .hasSize(Files.size(datax.resolve("deploy/" + id + ".jar"))));
        }
    }

    @Test
    void theSmallOneRunsItsOwnExampleAndHasOnlyTheCommonConnectors() throws Exception {
        Installation datax = Installation.small(folder);

        assertThat(datax.bin("datax", "run", "examples/quickstart.json")
                        .in(datax.home())
                        .run()
                        .expect(0)
                        .out())
                .containsPattern("Written +30 rows");
        assertThat(datax.bin("datax", "plugins").run().expect(0).out())
                .contains("txtfilereader", "txtfilewriter", "postgresqlwriter", "mysqlreader", "sqlitewriter")
                .doesNotContain("hdfsreader", "oraclereader", "Not in service");
    }

    private static List<String> plugins(Installation datax) throws IOException {
        try (Stream<Path> files = Files.list(datax.resolve("deploy"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".jar"))
                    .map(name -> name.replace(".jar", ""))
                    .toList();
        }
    }
}
