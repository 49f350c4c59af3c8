package io.dataxosgi.store.hdfs;

import static io.dataxosgi.store.hdfs.ColumnarSuite.columns;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of old programs, and files for them. */
class OldWritersTest extends LocalFiles {
    private static final MessageType TIMES =
            MessageTypeParser.parseMessageType("message hive_schema { optional int32 d (DATE); optional int96 t; }");

    private static final int JULIAN_EPOCH_DAY = 2_440_588;

    /** The Julian 1000-03-01. */
    private static final int EARLY_DAY = (int) LocalDate.of(1000, 3, 7).toEpochDay();

    /** The files are from Hive 2.1.1's writers, in Shanghai. */
    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void earlyDaysFromHive2AreThoseThatItShowed(String type) throws IOException {
        copyResource("hive2." + type);

        TestRun run = engine.run(TestJob.from("hdfsreader", place(type) + "}")
                        .top("'common': {'column': {'timeZone': 'Asia/Shanghai'}}")
                        .setting(ANY_DIRTY))
                .assertSucceeded();

        assertThat(run.rows())
                .isEqualTo(Stream.of("0001-01-01", "1000-03-01", "1582-10-04", "1582-10-15", "1899-06-01", "2024-02-29")
                        .map(day -> {
                            LocalDateTime time = LocalDateTime.parse(day + "T01:02:03.5");
                            return row(
                                    LocalDate.parse(day),
                                    type.equals("orc")
                                            ? time
                                            : time.atZone(ZoneId.of("Asia/Shanghai"))
                                                    .toInstant(),
                                    "[\"" + day + "\"]");
                        })
                        .toList());
        assertThat(run.dirtyRows()).singleElement().asString().contains("29 February 1500");
    }

    @Test
    void earlyTimeOfAnUnknownCalendarIsDirtyUntilTheJobNamesOne() throws IOException {
        writeTimes(
                Map.of("writer.time.zone", "UTC", "writer.date.proleptic", "false"),
                new NanoTime(EARLY_DAY + JULIAN_EPOCH_DAY, 0).toBinary());
        String clock = "'parquetUtcTimestamp': true";

        assertThat(read("parquet", clock).dirtyRows())
                .singleElement()
                .asString()
                .contains("\"calendar\": \"julian\"");
        assertThat(read("parquet", clock + ", 'calendar': 'julian'").rows())
                .containsExactly(row(LocalDate.of(1000, 3, 1), LocalDateTime.of(1000, 3, 1, 0, 0)));
    }

    @Test
    void int96ThatSparkHasWrappedIsItsInstant() throws IOException {
        Instant far = Instant.parse("+290000-12-30T23:00:00.000007Z");
        long microsPerDay = 86_400_000_000L;
        long wrapped = far.getEpochSecond() * 1_000_000 + 7 + JULIAN_EPOCH_DAY * microsPerDay;
        writeTimes(
                Map.of("org.apache.spark.version", "3.4.3"),
                Binary.fromConstantByteArray(ByteBuffer.allocate(12)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(wrapped % microsPerDay * 1000)
                        .putInt((int) (wrapped / microsPerDay))
                        .array()));

        assertThat(read("parquet", "'column': ['t']").assertSucceeded().rows()).containsExactly(row(far));
    }

    /** From Hive 2.1.1's binary SerDe. The numbers of the second file, 49 and 66, are also letters. */
    @ParameterizedTest
    @CsvSource({"binary.rc, holds binary values", "letters.rc, may hold binary values"})
    void rcFileThatIsNotSurelyTextIsRefusedByACheck(String name, String finding) throws IOException {
        copyResource(name);

        assertThat(engine.check(TestJob.from("hdfsreader", place("rc") + "}"), false)
                        .error())
                .contains(name + " " + finding, "\"rcValuesAreText\": true");
        assertThat(read("rc", "'rcValuesAreText': true").totals().recordsRead()).isEqualTo(2);
    }

    @Test
    void orcHasTheVersionAndTheBoundsThatHive2Needs() throws IOException {
        write("orc", columns("timestamp"), List.of(row(STAMP))).assertSucceeded();

        try (Reader reader = OrcFile.createReader(
                new org.apache.hadoop.fs.Path(written().toUri()), OrcFile.readerOptions(new Configuration()))) {
            assertThat(reader.getWriterVersion()).isEqualTo(OrcFile.WriterVersion.HIVE_13083);
            assertThat(reader.getFileTail().getFooter().getStatistics(1).getTimestampStatistics())
                    .matches(times -> times.hasMinimum() && times.getMinimum() < times.getMinimumUtc());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int | | bare values of the type int
            struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<a:int>> | | transactional table
            struct<a:int,b:string> | pii:b | encrypted columns
            """)
    void orcWithNoPlainRowsIsRefused(String schema, String encrypted, String reason) throws IOException {
        OrcFile.WriterOptions options = OrcFile.writerOptions(new Configuration())
                .setSchema(TypeDescription.fromString(schema))
                .encrypt(encrypted)
                .setKeyProvider(new InMemoryKeystore().addKey("pii", EncryptionAlgorithm.AES_CTR_128, new byte[16]));
        OrcFile.createWriter(
                        new org.apache.hadoop.fs.Path(
                                folder.resolve("out/t.orc").toUri()),
                        options)
                .close();

        assertThat(read("orc", "'column': ['*']").error()).contains("t.orc", reason);
    }

    private void writeTimes(Map<String, String> footer, Binary int96) throws IOException {
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(
                        Files.createDirectories(folder.resolve("out")).resolve("t.parquet")))
                .withType(TIMES)
                .withExtraMetaData(footer)
                .build()) {
            writer.write(new SimpleGroup(TIMES).append("d", EARLY_DAY).append("t", int96));
        }
    }
}
