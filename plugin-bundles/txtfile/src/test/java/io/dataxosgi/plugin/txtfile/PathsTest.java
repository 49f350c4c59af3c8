package io.dataxosgi.plugin.txtfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PathsTest extends FileTestBase {
    @BeforeEach
    void saveFilesThatHoldTheirNames() throws IOException {
        for (String name : List.of("a.csv", "a1.csv", "a12.csv", "aXcsv", ".hidden", "b (1)+.csv", "sub/a2.csv")) {
            save("in/" + name, name.getBytes(UTF_8));
        }
    }

    private TestRun readPaths(String paths) {
        return engine.read("txtfilereader", "{'path': [" + paths + "]}");
    }

    private List<Object> found(String paths) {
        return clean(readPaths(paths)).stream().map(row -> row.get(0)).toList();
    }

    @Test
    void folderIsReadWithItsSubfoldersAndHiddenFiles() {
        assertThat(found("'in'")).hasSize(7).contains(".hidden", "sub/a2.csv");
    }

    @Test
    void starCrossesFoldersAndQuestionMarkIsAtMostOneCharacter() {
        assertThat(found("'in/*2.csv'")).containsExactlyInAnyOrder("a12.csv", "sub/a2.csv");
        assertThat(found("'in/a?.csv'")).containsExactlyInAnyOrder("a.csv", "a1.csv");
        assertThat(found("'i?/s*/*'")).containsExactly("sub/a2.csv");
    }

    @Test
    void otherCharactersOfAWildcardAreLiteral() {
        assertThat(found("'in/a.csv', " + TestEngine.json(folder + "/in/? (1)+.*")))
                .containsExactlyInAnyOrder("a.csv", "b (1)+.csv");
    }

    @Test
    void fileThatSeveralPathsLeadToIsReadOnce() throws IOException {
        Files.createSymbolicLink(folder.resolve("in/sub/loop"), folder.resolve("in"));
        Files.createSymbolicLink(folder.resolve("in/link"), folder.resolve("in/a.csv"));

        assertThat(found("'in', 'in/*.csv', 'in/sub/../a.csv'")).hasSize(7).doesNotHaveDuplicates();
    }

    @Test
    void missingSourceFailsBeforeTheTargetIsTouched() {
        for (String paths : List.of("'in/a.csv', 'in/absent.csv'", "'in/absent*'", "'absent/*'")) {
            TestJob job = TestJob.from("txtfilereader", "{'path': [" + paths + "]}")
                    .to("txtfilewriter", output("truncate", ""));

            assertThat(engine.run(job).error()).contains("reader.parameter.path", folder.toString(), "absent");
            assertThat(folder.resolve("out")).doesNotExist();
        }
    }

    @Test
    void wildcardWithNoMatchBesideOthersIsRefusedUnlessAllowed() {
        assertThat(clean(engine.read("txtfilereader", "{'path': ['in/a.csv', 'in/*.tsv'], 'allowNoMatch': true}")))
                .hasSize(1);
        assertThat(readPaths("'in/a.csv', 'in/*.tsv'").error()).contains("*.tsv", "allowNoMatch");
    }

    @Test
    void linkThatLeadsNowhereFailsOnlyAPatternThatMatchesIt() throws IOException {
        Files.createSymbolicLink(folder.resolve("in/self"), Path.of("self"));
        Files.createSymbolicLink(folder.resolve("in/through"), Path.of("a.csv/x"));
        Files.createSymbolicLink(folder.resolve("in/gone"), Path.of("absent"));

        assertThat(found("'in/a?.csv'")).containsExactlyInAnyOrder("a.csv", "a1.csv");
        for (String link : List.of("self", "through", "gone")) {
            assertThat(readPaths("'in/" + link + "*'").error()).contains("in/" + link);
        }
    }
}
