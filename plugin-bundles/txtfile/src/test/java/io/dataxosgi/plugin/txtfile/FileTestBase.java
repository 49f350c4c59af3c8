package io.dataxosgi.plugin.txtfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.plugin.file.AnyFileReader;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine with both plugins, and short ways to run them on files in a temporary folder. */
abstract class FileTestBase {
    @TempDir
    Path folder;

    TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("file", new LocalStore())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("sql", new TextFormat.Sql())
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("txtfilereader", new TxtFileReader())
                .with("txtfilewriter", new TxtFileWriter());
    }

    /** The member {@code column}, for fields of these types in order. */
    static String columns(String... types) {
        return IntStream.range(0, types.length)
                .mapToObj(index -> "{'index': " + index + ", 'type': '" + types[index] + "'}")
                .collect(Collectors.joining(", ", "'column': [", "]"));
    }

    Path save(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    TestRun read(String content, String members) throws IOException {
        return read(content.getBytes(UTF_8), members);
    }

    TestRun read(byte[] content, String members) throws IOException {
        save("in.csv", content);
        return engine.read("txtfilereader", "{'path': 'in.csv', " + members + "}");
    }

    /** The rows of a run that had no dirty ones. */
    static List<List<Object>> clean(TestRun run) {
        assertThat(run.assertSucceeded().dirtyRows()).isEmpty();
        return run.rows();
    }

    static String warnings(TestRun run) {
        return String.join("\n", run.report().warnings().keySet());
    }

    static String output(String mode, String members) {
        return "{'path': 'out', 'fileName': 'part', 'writeMode': '" + mode + "', " + members + "}";
    }

    TestRun write(String members, List<? extends List<?>> rows) {
        return engine.write("txtfilewriter", output("truncate", members), rows);
    }

    /** Everything in the output folder, hidden files included. */
    List<Path> outputFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            return files.sorted().toList();
        }
    }

    byte[] written() throws IOException {
        assertThat(outputFiles()).hasSize(1);
        return Files.readAllBytes(outputFiles().get(0));
    }

    String written(String members, List<? extends List<?>> rows) throws IOException {
        assertThat(write(members, rows).assertSucceeded().dirtyRows()).isEmpty();
        return new String(written(), UTF_8);
    }
}
