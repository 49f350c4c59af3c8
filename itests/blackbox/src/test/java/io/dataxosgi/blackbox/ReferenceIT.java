package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.dataxosgi.blackbox.harness.CodeBlock;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the build generates from the declared parameters. */
class ReferenceIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    private static final Path EXAMPLES = Path.of(System.getProperty("examples"));
    private static final String LENIENT_JOB = """
            {"$schema": "job.schema.json", "job": {"setting": {"speed": {"channel": "${n}"}, "dryRun": "FALSE"}, "content": [{
              "reader": {"name": "mysqlreader", "parameter": {"username": 7, "*password": "AA==", "where": null,
                "fetchSize": "10", "column": ["*"], "connection": [{"jdbcUrl": "jdbc:mysql:x", "table": ["t"]}]}},
              "transformer": [{"name": "dx_pad", "parameter": {"columnIndex": 0, "paras": ["l", "8", "0"]}},
                              {"name": "our_own", "parameter": {"any": 1}}],
              "writer": {"name": "txtfilewriter",
                "parameter": {"path": "out", "fileName": "f", "writeMode": "Truncate"}}}]}}""";

    private static Schema schema;

    @BeforeAll
    static void loadSchema() throws IOException {
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Files.readString(DATAX.get().resolve("etc/job.schema.json")));
    }

    @Test
    void pagesAreThoseOfTheDeclaredParameters() throws IOException {
        Map<String, String> generated = pages(EXAMPLES.resolveSibling("distribution/target/reference"));
        assertThat(generated.get("mysqlreader.md")).contains("| `connection[].jdbcUrl` | list of text | required |");
        assertThat(pages(EXAMPLES.resolveSibling("docs/reference")))
                .withFailMessage("docs/reference is stale; run: cp -r distribution/target/reference docs/")
                .isEqualTo(generated);
    }

    @Test
    void schemaAcceptsTheExamplesAndWhatDataxAllows() throws IOException {
        assertThat(schema.validate(LENIENT_JOB, InputFormat.JSON)).isEmpty();
        assertThat(schema.validate(Files.readString(EXAMPLES.resolve("quickstart.json")), InputFormat.JSON))
                .isEmpty();
    }

    @Test
    void schemaAcceptsTheJobsOfTheRecipes() throws IOException {
        assertThat(CodeBlock.allOf("docs/recipes.md"))
                .filteredOn(block -> block.language().equals("json"))
                .isNotEmpty()
                .allSatisfy(job -> assertThat(schema.validate(job.text(), InputFormat.JSON))
                        .isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "where"        | "wher"          | wher
            "10"           | "ten"           | fetchSize
            "Truncate"     | "overwrite"     | writeMode
            "fileName"     | "suffix"        | fileName
            "columnIndex": 0 | "columnIndex": -1 | columnIndex
            "${n}"         | 5000            | channel
            """)
    void schemaNamesAMistake(String right, String wrong, String key) {
        assertThat(schema.validate(LENIENT_JOB.replace(right, wrong), InputFormat.JSON))
                .isNotEmpty()
                .allSatisfy(error -> assertThat(error.toString()).contains(key));
    }

    private static Map<String, String> pages(Path folder) throws IOException {
        Map<String, String> pages = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                pages.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return pages;
    }
}
