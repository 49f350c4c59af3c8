package io.dataxosgi.plugin.hive;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.format.avro.AvroFormat;
import io.dataxosgi.format.hive.HiveTextFormat;
import io.dataxosgi.format.orc.OrcFormat;
import io.dataxosgi.format.parquet.ParquetFormat;
import io.dataxosgi.kit.metastore.Metastore;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HiveTest {
    @RegisterExtension
    static final SharedServer METASTORE = new SharedServer(ServerKind.HIVE_METASTORE);

    private static final Map<String, List<String>> STORAGES = Map.of(
            "parquet", List.of("ql.io.parquet.serde.ParquetHiveSerDe", "ql.io.parquet.MapredParquetInputFormat"),
            "orc", List.of("ql.io.orc.OrcSerde", "ql.io.orc.OrcInputFormat"),
            "avro", List.of("serde2.avro.AvroSerDe", "ql.io.avro.AvroContainerInputFormat"),
            "text", List.of("serde2.lazy.LazySimpleSerDe", "mapred.TextInputFormat"));
    private static final LocalDate DAY = LocalDate.of(2026, 1, 5);
    private static final List<List<Object>> ROWS = List.of(
            row(1L, new BigDecimal("1.50"), "北", DAY, "a/b"),
            row(2L, null, "", DAY.plusDays(1), "007"),
            row(3L, new BigDecimal("-0.01"), null, null, "007"));

    @TempDir
    Path folder;

    private final String name = "t" + UUID.randomUUID().toString().replace("-", "");
    private TestEngine engine;
    private TSocket socket;
    private ThriftHiveMetastore.Client client;

    @BeforeEach
    void connect() throws TException {
        engine = new TestEngine(folder)
                .with("hivereader", new HiveReader())
                .with("hivewriter", new HiveWriter())
                .with("file", new LocalStore())
                .with("parquet", new ParquetFormat())
                .with("orc", new OrcFormat())
                .with("avro", new AvroFormat())
                .with("hivetext", new HiveTextFormat.Plain());
        socket = new TSocket(METASTORE.get().host(), METASTORE.get().port());
        socket.open();
        client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
    }

    @AfterEach
    void disconnect() {
        socket.close();
    }

    private static List<FieldSchema> columns(String text) {
        return Stream.of(text.split(" "))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> new FieldSchema(entry.split(":")[0], entry.split(":")[1], null))
                .toList();
    }

    private Table create(String storage, String partitionKeys, Consumer<Table> change) throws TException {
        StorageDescriptor descriptor = new StorageDescriptor();
        descriptor.setCols(columns("id:int price:decimal(8,2) note:string"));
        descriptor.setSerdeInfo(new SerDeInfo(
                null, "org.apache.hadoop.hive." + STORAGES.get(storage).get(0), Map.of()));
        descriptor.setInputFormat(
                "org.apache.hadoop.hive." + STORAGES.get(storage).get(1));
        descriptor.setLocation(folder.resolve("table").toUri().toString());
        Table table = new Table();
        table.setDbName("default");
        table.setTableName(name);
        table.setTableType("EXTERNAL_TABLE");
        table.setParameters(new HashMap<>(Map.of("EXTERNAL", "TRUE")));
        table.setSd(descriptor);
        table.setPartitionKeys(columns(partitionKeys));
        change.accept(table);
        client.create_table(table);
        return table;
    }

    private String keys(String members) {
        return "{'metastoreUris': 'thrift://127.0.0.1:1,thrift://127.0.0.1:"
                + METASTORE.get().port() + "', 'table': 'default." + name + "'" + members + "}";
    }

    private List<List<Object>> read(String members) {
        TestRun run = engine.read("hivereader", keys(members)).assertSucceeded();
        assertThat(run.dirtyRows()).isEmpty();
        return run.rows();
    }

    private List<String> partitions() throws TException {
        return client.get_partition_names("default", name, (short) -1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "text"})
    void rowsReachTheirPartitionsAndComeBack(String storage) throws TException {
        create(storage, "day:date tag:string", table -> {});
        TestJob job = TestJob.fromRows(ROWS).to("hivewriter", keys(", 'writeMode': 'replace'"));

        engine.run(job).assertSucceeded();
        engine.run(job).assertSucceeded();

        assertThat(partitions())
                .containsExactlyInAnyOrder(
                        "day=2026-01-05/tag=a%2Fb", "day=2026-01-06/tag=007", "day=__HIVE_DEFAULT_PARTITION__/tag=007");
        assertThat(read("")).containsExactlyInAnyOrderElementsOf(ROWS);
        assertThat(read(", 'column': ['tag', 'ID'], 'where': \"day <= '2026-01-06' AND price IS NULL\""))
                .containsExactly(row("007", 2L));
        engine.verify(job).assertSucceeded();
    }

    @Test
    void fixedPartitionIsReplacedAloneAndReplaceDropsTheOthers() throws TException {
        create("parquet", "day:date", table -> {});
        String members = ", 'column': ['note', 'id'], 'writeMode': 'replacePartitions', 'partition': {'day': '%s'}";
        engine.write("hivewriter", keys(members.formatted(DAY)), List.of(row("old", 1L)))
                .assertSucceeded();
        engine.write("hivewriter", keys(members.formatted(DAY.plusDays(1))), List.of(row("other", 2L)))
                .assertSucceeded();

        engine.write("hivewriter", keys(members.formatted(DAY)), List.of(row("new", 3L)))
                .assertSucceeded();

        assertThat(read("")).containsExactly(row(3L, null, "new", DAY), row(2L, null, "other", DAY.plusDays(1)));
        assertThat(engine.write("hivewriter", keys(members.formatted("soon")), List.of())
                        .error())
                .contains("of the type date");
        engine.write("hivewriter", keys(", 'writeMode': 'replace'"), List.of(row(4L, null, null, DAY)))
                .assertSucceeded();
        assertThat(partitions()).containsExactly("day=2026-01-05");
    }

    @Test
    void onlyRegisteredPartitionsAreReadWhereverTheyAre() throws Exception {
        Table table = create("text", "day:date", made -> {});
        Partition moved = new Partition(
                List.of("2026-01-05"), "default", name, 0, 0, table.getSd().deepCopy(), Map.of());
        moved.getSd().setLocation(folder.resolve("elsewhere").toUri().toString());
        client.add_partition(moved);
        Files.writeString(folder.resolve("elsewhere/000000_0"), "1\001\\N\001 \"a\"\n");
        Files.writeString(
                Files.createDirectories(folder.resolve("table/day=2026-01-06")).resolve("stray"), "2\001\\N\001b\n");

        assertThat(read("")).containsExactly(row(1L, null, " \"a\"", DAY));
        assertThat(engine.write("hivewriter", keys(", 'writeMode': 'append'"), List.of(row(3L, null, null, DAY)))
                        .error())
                .contains("a folder or a format of its own");
        assertThat(read("")).hasSize(1);
    }

    @Test
    void statisticsThatAreNoLongerTrueAreRemoved() throws TException {
        create(
                "orc",
                "",
                table -> table.getParameters()
                        .putAll(Map.of(
                                "COLUMN_STATS_ACCURATE",
                                "{\"BASIC_STATS\":\"true\"}",
                                "numRows",
                                "0",
                                "DO_NOT_UPDATE_STATS",
                                "true")));

        engine.write("hivewriter", keys(", 'writeMode': 'append'"), List.of(row(1L, null, "a")))
                .assertSucceeded();

        assertThat(Metastore.table(client, "default", name).getParameters())
                .doesNotContainKeys("COLUMN_STATS_ACCURATE", "numRows");
        assertThat(read("")).containsExactly(row(1L, null, "a"));
    }

    @Test
    void tableWhoseFilesAreNotItsRowsIsRefused() throws TException {
        assertThat(engine.read("hivereader", keys("")).error()).contains("has no table default." + name);
        create("parquet", "", table -> table.getParameters().put("table_type", "ICEBERG"));

        assertThat(engine.read("hivereader", keys("")).error()).contains("use icebergreader");
    }

    @Test
    void tableWithBucketsIsNotWritten() throws TException {
        create("orc", "", table -> table.getSd().setNumBuckets(4));

        assertThat(engine.write("hivewriter", keys(", 'writeMode': 'append'"), List.of())
                        .error())
                .contains("has buckets");
    }
}
