package io.dataxosgi.store.hdfs;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.format.hive.ContainerFormat;
import io.dataxosgi.format.hive.HiveTextFormat;
import io.dataxosgi.format.orc.OrcFormat;
import io.dataxosgi.format.parquet.ParquetFormat;
import io.dataxosgi.kit.file.FolderContract;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Both contracts, for one format in one file system. */
abstract class ColumnarSuite implements ConnectorContract, FolderContract {
    @TempDir
    Path folder;

    TestEngine engine;

    /** The members that name the file system, a folder in it, and the format. */
    abstract String place(String name);

    abstract List<String> names(String name) throws IOException;

    @BeforeEach
    void startEngine() {
        engine = newEngine(folder);
    }

    static TestEngine newEngine(Path folder) {
        return new TestEngine(folder)
                .with("hdfs", new HdfsStore())
                .with("file", new LocalStore())
                .with("orc", new OrcFormat())
                .with("parquet", new ParquetFormat())
                .with("hivetext", new HiveTextFormat.Plain())
                .with("hivecsv", new HiveTextFormat.Csv())
                .with("seq", new ContainerFormat.Sequence())
                .with("rc", new ContainerFormat.Rc())
                .with("hdfsreader", new HdfsReader())
                .with("hdfswriter", new HdfsWriter());
    }

    /** The writer's members for columns of these types, called c0, c1 and so on. */
    static String columns(String... types) {
        return IntStream.range(0, types.length)
                .mapToObj(index -> "{'name': 'c" + index + "', 'type': '" + types[index] + "'}")
                .collect(joining(", ", "'fileName': 'part', 'createPath': true, 'column': [", "]"));
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> kinds) {
        String place = place(UUID.randomUUID().toString());
        String columns = columns(kinds.stream().map(ColumnarSuite::typeOf).toArray(String[]::new));
        return Table.writtenBy("hdfswriter", "{" + place + ", 'writeMode': 'append', " + columns + "}")
                .readBy("hdfsreader", "{" + place + "}");
    }

    @Override
    public Place newFolder() {
        String name = UUID.randomUUID().toString();
        return new Place() {
            @Override
            public TestJob takes(TestJob source, String members) {
                return source.to(
                        "hdfswriter", "{" + place(name) + ", " + columns("bigint", "string") + ", " + members + "}");
            }

            @Override
            public TestJob source(String members) {
                return TestJob.from("hdfsreader", "{" + place(name) + ", " + members + "}");
            }

            @Override
            public List<String> names() throws IOException {
                return ColumnarSuite.this.names(name);
            }
        };
    }

    private static String typeOf(Kind kind) {
        return switch (kind) {
            case LONG -> "bigint";
            case DECIMAL -> "decimal(38,12)";
            case BYTES -> "binary";
            case DATE_TIME -> "timestamp";
            case INSTANT -> "timestamptz";
            case TEXT, TIME, NULL -> "string";
            case BOOLEAN, FLOAT, DOUBLE, DATE -> kind.name();
        };
    }

    /** Hive has no time of day. */
    @Override
    public boolean keepsKind(Kind kind) {
        return kind != Kind.TIME;
    }

    @Override
    public boolean joinsFiles() {
        return false;
    }

    @Override
    public Writer.Delivery delivery() {
        return Writer.Delivery.STAGED;
    }
}
