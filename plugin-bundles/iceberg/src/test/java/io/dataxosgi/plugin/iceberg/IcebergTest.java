package io.dataxosgi.plugin.iceberg;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import io.dataxosgi.testkit.server.Pyiceberg;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class IcebergTest {
    @RegisterExtension
    static final SharedServer REST = new SharedServer(ServerKind.ICEBERG_REST);

    @RegisterExtension
    static final SharedServer METASTORE = new SharedServer(ServerKind.HIVE_METASTORE);

    private static final Schema SCHEMA = new Schema(
            Types.NestedField.required(1, "id", Types.LongType.get()),
            Types.NestedField.optional(2, "day", Types.DateType.get()),
            Types.NestedField.optional(3, "note", Types.StringType.get()));
    private static final LocalDate DAY = LocalDate.of(2026, 1, 5);

    @TempDir
    Path folder;

    private final String name = "default.t" + UUID.randomUUID().toString().replace("-", "");
    private String uri;
    private TestEngine engine;
    private RESTCatalog catalog;

    @BeforeEach
    void connect() {
        engine = new TestEngine(folder)
                .with("icebergreader", new IcebergReader())
                .with("icebergwriter", new IcebergWriter())
                .with("file", new LocalStore());
        uri = "http://127.0.0.1:" + REST.get().port();
        catalog = new RESTCatalog();
        catalog.setConf(new Configuration());
        catalog.initialize("test", Map.of("uri", uri));
        if (!catalog.namespaceExists(Namespace.of("default"))) {
            catalog.createNamespace(Namespace.of("default"));
        }
    }

    @AfterEach
    void disconnect() throws IOException {
        catalog.close();
    }

    private Table create(Schema schema, PartitionSpec spec) {
        return catalog.createTable(TableIdentifier.parse(name), schema, spec);
    }

    private String keys(String members) {
        return "{'uri': '" + uri + "', 'table': '" + name + "'" + members + "}";
    }

    private TestRun write(String mode, List<List<Object>> rows) {
        return engine.write("icebergwriter", keys(", 'writeMode': '" + mode + "'"), rows);
    }

    private List<List<Object>> read(String members) {
        return engine.read("icebergreader", keys(members)).assertSucceeded().rows();
    }

    @Test
    void everyTypeComesBackAndPyicebergReadsTheSame() throws IOException {
        List<Type> types = List.of(
                Types.BooleanType.get(),
                Types.IntegerType.get(),
                Types.FloatType.get(),
                Types.DecimalType.of(30, 2),
                Types.TimeType.get(),
                Types.TimestampType.withoutZone(),
                Types.TimestampType.withZone(),
                Types.StringType.get(),
                Types.ListType.ofOptional(20, Types.DateType.get()),
                Types.MapType.ofOptional(
                        21,
                        22,
                        Types.StringType.get(),
                        Types.StructType.of(Types.NestedField.optional(23, "n", Types.LongType.get()))));
        create(
                new Schema(IntStream.range(0, types.size())
                        .mapToObj(id -> Types.NestedField.optional(id + 1, "c" + id, types.get(id)))
                        .toList()),
                PartitionSpec.unpartitioned());
        List<Object> values = row(
                true,
                -7L,
                1.5f,
                new BigDecimal("-12345678901234567890.10"),
                LocalTime.parse("05:09:41.000001"),
                LocalDateTime.parse("1500-01-01T00:00:00.000001"),
                Instant.parse("2026-01-05T10:00:00Z"),
                "北",
                "[\"2026-01-05\",null]",
                "{\"k\":{\"n\":1}}");
        List<List<Object>> rows = List.of(values, Collections.nCopies(values.size(), null));
        TestJob job = TestJob.fromRows(rows).to("icebergwriter", keys(", 'writeMode': 'append'"));

        assertThat(engine.run(job).assertSucceeded().dirtyRows()).isEmpty();

        assertThat(read("")).isEqualTo(rows);
        engine.verify(job).assertSucceeded();
        assertThat(Pyiceberg.run("""
                from pyiceberg.catalog import load_catalog
                row = load_catalog('test', uri='%s').load_table('%s').scan().to_arrow().to_pylist()[0]
                print(ascii('|'.join(map(str, row.values()))))""".formatted(uri, name)))
                .contains(
                        "True|-7|1.5|-12345678901234567890.10|05:09:41.000001|1500-01-01 00:00:00.000001|2026-01-05 10:00:00+00:00|\\u5317|[datetime.date(2026, 1, 5), None]|[('k', {'n': 1})]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest", "hive"})
    void tableIsCreatedAppendedToAndReplacedByPartition(String kind) {
        create(SCHEMA, PartitionSpec.unpartitioned());
        write("append", List.of(row(1L, DAY, "a"), row(2L, DAY.plusMonths(1), "b"), row(3L, null, "c")))
                .assertSucceeded();
        TestJob source = TestJob.from("icebergreader", keys("")).channels(2);
        String target =
                keys(", 'createTable': true, 'partitionBy': ['month(day)', 'truncate(100, id)'], 'writeMode': '%s'")
                        .replace(name, name + "_new");
        String catalogued = kind.equals("rest")
                ? target
                : target.replace(uri, "thrift://127.0.0.1:" + METASTORE.get().port());
        TestJob reading = TestJob.from("icebergreader", catalogued.replaceFirst(", 'createTable'.*", "}"));

        engine.run(source.to("icebergwriter", catalogued.formatted("append"))).assertSucceeded();
        engine.write("icebergwriter", catalogued.formatted("append"), List.of(row(4L, DAY, "d")))
                .assertSucceeded();
        assertThat(engine.run(reading).rows())
                .extracting(cells -> cells.get(0))
                .containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
        engine.write("icebergwriter", catalogued.formatted("replacePartitions"), List.of(row(5L, DAY.plusDays(1), "e")))
                .assertSucceeded();
        assertThat(engine.run(reading).rows()).extracting(cells -> cells.get(0)).containsExactlyInAnyOrder(2L, 3L, 5L);
        engine.write("icebergwriter", catalogued.formatted("replace"), List.of())
                .assertSucceeded();
        assertThat(engine.run(reading).assertSucceeded().rows()).isEmpty();
    }

    @Test
    void readingHonoursDeletesOfBothKindsAndAnOlderSnapshot() throws IOException {
        Table table = create(SCHEMA, PartitionSpec.unpartitioned());
        write(
                        "append",
                        LongStream.range(0, 4)
                                .mapToObj(id -> row(id, DAY, "n" + id))
                                .toList())
                .assertSucceeded();
        table.refresh();
        long before = table.currentSnapshot().snapshotId();
        String file;
        try (var tasks = table.newScan().planFiles()) {
            file = tasks.iterator().next().file().location();
        }
        Schema byId = SCHEMA.select("id");
        var factory = new GenericFileWriterFactory.Builder(table)
                .equalityFieldIds(new int[] {1})
                .equalityDeleteRowSchema(byId)
                .build();
        OutputFileFactory names = OutputFileFactory.builderFor(table, 1, 1).build();
        var positions = factory.newPositionDeleteWriter(names.newOutputFile(), table.spec(), null);
        var equalities = factory.newEqualityDeleteWriter(names.newOutputFile(), table.spec(), null);
        try (positions;
                equalities) {
            positions.write(PositionDelete.<Record>create().set(file, 0));
            equalities.write(GenericRecord.create(byId).copy("id", 2L));
        }
        table.newRowDelta()
                .addDeletes(positions.toDeleteFile())
                .addDeletes(equalities.toDeleteFile())
                .commit();

        assertThat(read(", 'column': ['note']")).containsExactly(row("n1"), row("n3"));
        assertThat(read(", 'snapshotId': " + before)).hasSize(4);
    }

    @Test
    void whereSkipsFilesAndKeepsTheTruthValuesOfSql() throws IOException {
        Table table =
                create(SCHEMA, PartitionSpec.builderFor(SCHEMA).identity("day").build());
        write(
                        "append",
                        List.of(
                                row(1L, DAY, "a"),
                                row(2L, DAY, null),
                                row(3L, DAY.plusDays(1), "a"),
                                row(4L, null, "b")))
                .assertSucceeded();
        assertThat(read(", 'column': ['id'], 'where': \"NOT (note = 'b' OR day > '2026-01-05 12:00')\""))
                .containsExactly(row(1L));
        try (Stream<Path> files =
                Files.list(Path.of(table.location().replace("file://", ""), "data", "day=2026-01-05"))) {
            Files.delete(files.findFirst().orElseThrow());
        }

        assertThat(read(", 'column': ['id'], 'where': \"day > '2026-01-05' AND id < 3.5\""))
                .containsExactly(row(3L));
        assertThat(engine.read("icebergreader", keys("")).error()).contains("day=2026-01-05", "missing");
    }

    @Test
    void failedLoadAddsNothingAndItsRepeatOneSnapshot() {
        Table table =
                create(SCHEMA, PartitionSpec.builderFor(SCHEMA).bucket("id", 3).build());
        List<List<Object>> rows =
                LongStream.range(0, 9000).mapToObj(id -> row(id, DAY, "x")).toList();
        Tripwire wire = new Tripwire();
        TestJob job = wire.marking(
                engine, TestJob.fromRows(rows).channels(2).to("icebergwriter", keys(", 'writeMode': 'append'")));

        wire.tripAt(8990);
        engine.run(job).error();
        assertThat(read("")).isEmpty();
        engine.run(job).assertSucceeded();

        table.refresh();
        assertThat(table.snapshots()).hasSize(1);
        assertThat(read("")).hasSameSizeAs(rows).doesNotHaveDuplicates();
    }

    @Test
    void commitThatIsRepeatedAddsNothing() throws Exception {
        create(SCHEMA, PartitionSpec.unpartitioned());
        AtomicBoolean dies = new AtomicBoolean(true);
        IcebergWriter real = new IcebergWriter();
        engine.with("icebergwriter", (Writer) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Writer.class}, (writer, method, arguments) -> {
                    Object result = method.invoke(real, arguments);
                    return !(result instanceof Writer.Job job)
                            ? result
                            : Proxy.newProxyInstance(
                                    getClass().getClassLoader(),
                                    new Class<?>[] {Writer.Job.class},
                                    (proxy, step, given) -> {
                                        Object answer = step.invoke(job, given);
                                        if (step.getName().equals("commit") && dies.getAndSet(false)) {
                                            throw new JobException("died after the commit");
                                        }
                                        return answer;
                                    });
                }));

        assertThat(write("append", List.of(row(1L, DAY, "a"))).error()).contains("died after the commit");
        write("append", List.of(row(1L, DAY, "a"))).assertSucceeded();

        assertThat(read("")).containsExactly(row(1L, DAY, "a"));
    }

    @Test
    void whatTheTableCannotTakeIsDirtyOrRefused() {
        assertThat(write("append", List.of()).error()).contains("has no table", "createTable");
        create(SCHEMA, PartitionSpec.unpartitioned());

        assertThat(write("append", List.of(row(null, DAY, "a"), row(1.5, DAY, "a"), row(1L, DAY), row(2L, DAY, "b")))
                        .assertSucceeded()
                        .dirtyRows())
                .hasSize(3);
        assertThat(read("")).containsExactly(row(2L, DAY, "b"));
        assertThat(write("replacePartitions", List.of()).error()).contains("no partitions");
        assertThat(engine.write("icebergwriter", keys(", 'writeMode': 'append', 'column': ['note']"), List.of())
                        .error())
                .contains("id is required");
    }
}
