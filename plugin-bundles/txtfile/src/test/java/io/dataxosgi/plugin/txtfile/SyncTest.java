package io.dataxosgi.plugin.txtfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.plugin.file.AnyFileReader;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncTest {
    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void createEngine() throws IOException {
        engine = new TestEngine(folder)
                .with("file", new LocalStore())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("txtfilereader", new TxtFileReader())
                .with("txtfilewriter", new TxtFileWriter());
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.csv"), "n\n1\n");
        Files.writeString(folder.resolve("in/b.csv"), "n\n2\n");
    }

    @Test
    void incrementalJobReadsOnlyNewFilesAndRows() throws IOException {
        TestJob job = job("'incremental': true,", "'naming': 'numbered', 'writeMode': 'append'");
        assertThat(engine.run(job("'incremental': true,", "'writeMode': 'append'")
                                .setting("'guarantee': 'none'"))
                        .error())
                .contains("would write rows again");

        assertThat(engine.run(job).assertSucceeded().totals().recordsRead()).isEqualTo(2);
        Files.writeString(folder.resolve("in/b.csv"), "n\n2\n22\n");
        Files.writeString(folder.resolve("in/c.csv"), "n\n3\n");
        engine.run(job).assertSucceeded();

        assertThat(output()).containsExactly("f_0.csv=n\n1\n", "f_1.csv=n\n2\n", "f_2.csv=n\n22\n", "f_3.csv=n\n3\n");
        assertThat(engine.run(job).assertSucceeded().totals().recordsRead()).isZero();
    }

    @Test
    void singleFileJoinsTheTasksInOrderUnderOneHeader() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("f.csv.bak"), "kept");
        engine.run(job("", "'naming': 'single', 'writeMode': 'nonConflict'")).assertSucceeded();
        assertThat(engine.run(job("", "'naming': 'single', 'writeMode': 'nonConflict'"))
                        .error())
                .contains("f.csv exists");
        Files.writeString(folder.resolve("in/c.csv"), "n\n3\n");
        TestJob replacing = job("", "'naming': 'single', 'writeMode': 'truncate'");

        engine.run(replacing).assertSucceeded();

        assertThat(output()).containsExactly("f.csv.bak=kept", "f.csv=n\n1\n2\n3\n");
        engine.verify(replacing).assertSucceeded();
    }

    @Test
    void truncateRemovesTheNumbersThatAreNoLongerWritten() throws IOException {
        engine.run(job("", "'naming': 'numbered', 'writeMode': 'truncate'")).assertSucceeded();
        Files.delete(folder.resolve("in/a.csv"));

        engine.run(job("", "'naming': 'numbered', 'writeMode': 'truncate'")).assertSucceeded();

        assertThat(output()).containsExactly("f_0.csv=n\n2\n");
    }

    @Test
    void guardedTextsDoNotStartAFormula() throws IOException {
        engine.write(
                        "txtfilewriter",
                        "{'path': 'out', 'fileName': 'f', 'naming': 'single', 'writeMode': 'truncate', 'fileFormat': 'csv', 'guardFormulas': true}",
                        List.of(List.of("=1+1", "@a", "-1+1", " +x", "-1.5", -2, "a=b")))
                .assertSucceeded();

        assertThat(output()).containsExactly("f='=1+1,'@a,'-1+1,' +x,-1.5,-2,a=b\n");
    }

    @Test
    void copyGoesByTheZoneOfTheSite() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "id,name\n1,oak\n");
        Files.writeString(
                Files.createDirectory(folder.resolve("etc")).resolve("core.json"),
                "{'common': {'column': {'timeZone': 'Asia/Kathmandu'}}}");

        assertThat(engine.copy("t.csv", "out/t.csv", Map.of(), Endpoint.Existing.REFUSE)
                        .assertSucceeded()
                        .shown())
                .anyMatch(line -> line.endsWith("time zone Asia/Kathmandu"));
    }

    @Test
    void copyKeepsEveryValueAndNeverOverwritesUnasked() throws IOException {
        String text =
                "zip,n,price,day,at,ok,note,late\n01234,1,1.50,2025-02-28,2025-02-28 01:02:03.000004,true,\"\",1\n"
                        + "99999,,10.25,,,false,\" a,b\",x\n";
        Files.writeString(folder.resolve("t.csv"), "\ufeff" + text.replace("\n", "\r\n"));

        engine.copy("t.csv", "out/t.csv", Map.of(), Endpoint.Existing.REFUSE).assertSucceeded();

        assertThat(output()).containsExactly("t.csv=" + text);
        assertThatThrownBy(() -> engine.copy("in", "out/t.csv", Map.of(), Endpoint.Existing.REFUSE))
                .hasMessageContaining("--replace");
        engine.copy("in", "out/t.csv", Map.of(), Endpoint.Existing.REPLACE).assertSucceeded();
        assertThat(output()).containsExactly("t.csv=n\n1\n2\n");
    }

    @Test
    void copyTakesAHeaderThatLooksLikeAVariableAsText() throws IOException {
        String text = "${env:PATH},\\${date:today}\n1,2\n";
        Files.writeString(folder.resolve("t.csv"), text);

        engine.copy("t.csv", "out/t.csv", Map.of(), Endpoint.Existing.REFUSE).assertSucceeded();

        assertThat(output()).containsExactly("t.csv=" + text);
    }

    private List<String> output() throws IOException {
        List<String> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder.resolve("out"))) {
            for (Path file : paths.toList()) {
                files.add(file.getFileName() + "=" + Files.readString(file));
            }
        }
        return files.stream().sorted().toList();
    }

    private static TestJob job(String reader, String writer) {
        return TestJob.from("txtfilereader", "{" + reader + " 'path': 'in', 'column': ['n']}")
                .to("txtfilewriter", "{'path': 'out', 'fileName': 'f.csv', 'sourceHeader': true, " + writer + "}")
                .channels(2);
    }
}
