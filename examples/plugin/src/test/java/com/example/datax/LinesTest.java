package com.example.datax;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class LinesTest implements ConnectorContract {
    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void start() {
        engine = new TestEngine(folder).with("linereader", new LineReader()).with("linewriter", new LineWriter());
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> columns) throws IOException {
        String parameter = "{'path': '" + Files.createTempDirectory(folder, "table").getFileName() + "'}";
        return Table.writtenBy("linewriter", parameter).readBy("linereader", parameter);
    }

    @Override
    public boolean keepsKind(Kind kind) {
        return kind == Kind.TEXT;
    }

    /** The format has no null, and no bytes that are not text. */
    @Override
    public boolean holds(Object value) {
        return value instanceof byte[] bytes
                ? !new String(bytes, StandardCharsets.UTF_8).contains("\uFFFD")
                : value != null;
    }

    @Override
    public Optional<TestJob> damagedSource() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.txt"), "1,a\n2,100%\n3,c\n");
        return Optional.of(TestJob.from("linereader", "{'path': 'in'}"));
    }
}
