package io.dataxosgi.plugin.jsonfile;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.kit.file.CsvStoreContract;
import io.dataxosgi.kit.file.FolderContract;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonContractTest implements ConnectorContract, FolderContract {
    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("file", new LocalStore())
                .with("json", new JsonFormat.Array())
                .with("jsonl", new JsonFormat.Lines())
                .with("jsonfilereader", new JsonFileReader())
                .with("jsonfilewriter", new JsonFileWriter());
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> kinds) {
        String path = "'path': '" + UUID.randomUUID() + "', ";
        return Table.writtenBy(
                        "jsonfilewriter",
                        "{" + path
                                + "'fileName': 'f', 'writeMode': 'append', 'fileFormat': 'json', 'column': ['id', 'v']}")
                .readBy(
                        "jsonfilereader",
                        "{" + path + "'column': ['id', {'name': 'v', 'type': '" + CsvStoreContract.typeOf(kinds.get(1))
                                + "'}]}");
    }

    @Override
    public Place newFolder() {
        String name = UUID.randomUUID().toString();
        String path = "{'path': '" + name + "', 'compress': 'gzip', 'column': ['id', 'v'], ";
        return new Place() {
            @Override
            public TestJob takes(TestJob source, String members) {
                return source.to("jsonfilewriter", path + "'fileName': 'f', 'suffix': '.jsonl.gz', " + members + "}");
            }

            @Override
            public TestJob source(String members) {
                return TestJob.from("jsonfilereader", path + members + "}");
            }

            @Override
            public List<String> names() throws IOException {
                return CsvStoreContract.namesIn(folder.resolve(name));
            }
        };
    }

    @Override
    public boolean keepsKind(Kind kind) {
        return Set.of(Kind.BOOLEAN, Kind.LONG, Kind.DECIMAL, Kind.TEXT).contains(kind);
    }

    @Override
    public Object storedAs(Object value) {
        return value instanceof byte[] bytes ? Base64.getEncoder().encode(bytes) : value;
    }

    @Override
    public Writer.Delivery delivery() {
        return Writer.Delivery.STAGED;
    }

    /** JSON holds any value, unless it is to be nested. */
    @Test
    @Override
    public void fewBadRowsAmongManyAreDirtyAndAllOthersAreWrittenOnce() {
        List<List<Object>> rows = LongStream.range(0, 3000)
                .mapToObj(id -> List.<Object>of(id, id % 1000 == 0 ? "1}\n{\"id\": 2" : "[ " + id + " ]"))
                .toList();
        TestRun run = engine.write(
                "jsonfilewriter",
                "{'path': 'out', 'fileName': 'f', 'writeMode': 'append', 'column': ['id', 'v'], 'jsonColumns': 'v'}",
                rows);
        assertThat(run.assertSucceeded().dirtyRows()).hasSize(3);
        assertThat(engine.read("jsonfilereader", "{'path': 'out', 'column': ['$.v[0]']}")
                        .rows())
                .isEqualTo(LongStream.range(0, 3000)
                        .filter(id -> id % 1000 != 0)
                        .mapToObj(List::of)
                        .toList());
    }

    @Override
    public Optional<TestJob> damagedSource() throws IOException {
        Files.writeString(folder.resolve("in"), "{\"id\": 1}\n{\"id\": \"2}\n{\"id\": 3}");
        return Optional.of(TestJob.from("jsonfilereader", "{'path': 'in', 'column': ['id']}"));
    }
}
