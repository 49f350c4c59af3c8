package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Installation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user downloads. */
class DistributionIT {
    private static final Path SOURCES = Path.of(System.getProperty("examples")).getParent();

    @TempDir
    Path folder;

    @Test
    void theSmallArchiveStaysWithinItsMegabytes() throws IOException {
        assertThat(sizeOf("small.archive")).isLessThanOrEqualTo(80_000_000);
    }

    /** The plugins for lakes and Kafka are almost wholly their makers' libraries, so they have limits of their own. */
    @Test
    void theFullArchiveStaysWithinItsMegabytes() throws Exception {
        Installation datax = new Installation(folder);
        Path lakes = folder.resolve("lakes.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(lakes), 1 << 16)) {
            for (String plugin : List.of("format-avro", "format-excel", "plugin-hive", "plugin-iceberg")) {
                Files.copy(datax.resolve("deploy/datax-" + plugin + ".jar"), out);
            }
        }

        assertThat(Files.size(lakes)).isLessThanOrEqualTo(140_000_000);
        long kafka = Files.size(datax.resolve("deploy/datax-plugin-kafka.jar"));
        assertThat(kafka).isLessThanOrEqualTo(22_000_000);
        assertThat(sizeOf("archive") - Files.size(lakes) - kafka).isLessThanOrEqualTo(220_000_000);
    }

    private static long sizeOf(String archive) throws IOException {
        return Files.size(Path.of(System.getProperty(archive)));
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
