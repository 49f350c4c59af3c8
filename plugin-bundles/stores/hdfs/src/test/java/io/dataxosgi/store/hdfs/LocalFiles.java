package io.dataxosgi.store.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.file.CsvStoreContract;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on the folder "out" of a local disk. */
abstract class LocalFiles {
    static final String ANY_DIRTY = "'errorLimit': {'record': 1000}";
    static final String ZONE = "'common': {'column': {'timeZone': 'GMT+8'}}";
    static final LocalDateTime STAMP = LocalDateTime.of(2024, 3, 10, 2, 30, 0, 604_817_000);

    @TempDir
    Path folder;

    TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = ColumnarSuite.newEngine(folder);
    }

    static String place(String type) {
        return "{'defaultFS': 'file:///', 'path': 'out', 'fileType': '" + type + "', ";
    }

    TestRun write(String type, String members, List<? extends List<?>> rows) {
        return engine.run(writing(type, members, rows).top(ZONE).setting(ANY_DIRTY));
    }

    static TestJob writing(String type, String members, List<? extends List<?>> rows) {
        return TestJob.fromRows(rows).to("hdfswriter", place(type) + "'writeMode': 'truncate', " + members + "}");
    }

    TestRun read(String type, String members) {
        return engine.run(TestJob.from("hdfsreader", place(type) + members + "}")
                .top(ZONE)
                .setting(ANY_DIRTY));
    }

    Path written() throws IOException {
        List<String> names = CsvStoreContract.namesIn(folder.resolve("out"));
        assertThat(names).hasSize(1);
        return folder.resolve("out").resolve(names.get(0));
    }

    void copyResource(String name) throws IOException {
        try (InputStream in = LocalFiles.class.getResourceAsStream("/" + name)) {
            Files.copy(in, Files.createDirectories(folder.resolve("out")).resolve(name));
        }
    }
}
