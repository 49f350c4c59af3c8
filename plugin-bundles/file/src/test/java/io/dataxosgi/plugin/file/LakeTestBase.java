package io.dataxosgi.plugin.file;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.format.orc.OrcFormat;
import io.dataxosgi.format.parquet.ParquetFormat;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine with the local store and the common formats, in a temporary folder. */
abstract class LakeTestBase {
    @TempDir
    Path folder;

    TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("file", new LocalStore())
                .with("mem", new MemoryStore())
                .with("csv", new TextFormat.Csv())
                .with("json", new JsonFormat.Array())
                .with("jsonl", new JsonFormat.Lines())
                .with("orc", new OrcFormat())
                .with("parquet", new ParquetFormat());
    }

    /** ⏎ is a line feed. */
    Path save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text.replace('⏎', '\n'));
    }

    /** Each option is NAME=VALUE, or {@code append} or {@code replace}. */
    TestRun copy(String from, String to, String... options) {
        Map<String, String> given = new HashMap<>();
        Endpoint.Existing existing = Endpoint.Existing.REFUSE;
        for (String option : options) {
            if (option.contains("=")) {
                given.put(option.split("=", 2)[0], option.split("=", 2)[1]);
            } else {
                existing = Endpoint.Existing.valueOf(option.toUpperCase(Locale.ROOT));
            }
        }
        return engine.copy(from, to, given, existing);
    }

    /** Whether the copy is refused or its job fails. */
    String failureOf(String from, String to, String... options) {
        try {
            return copy(from, to, options).error();
        } catch (JobException e) {
            return e.getMessage();
        }
    }

    /** The header and the sorted rows that a source gives as CSV. */
    String asCsv(String from, String... options) throws IOException {
        Files.deleteIfExists(folder.resolve("shown.csv"));
        copy(from, "shown.csv", options).assertSucceeded();
        List<String> lines = Files.readAllLines(folder.resolve("shown.csv"));
        return Stream.concat(lines.stream().limit(1), lines.stream().skip(1).sorted())
                .collect(joining("⏎"));
    }

    /** All below a folder, by their paths from it, with each id as a star. */
    List<String> files(String name) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve(name))) {
            return all.filter(Files::isRegularFile)
                    .map(file ->
                            folder.resolve(name).relativize(file).toString().replaceAll("__[0-9a-f_]{36}", "*"))
                    .sorted()
                    .toList();
        }
    }
}
