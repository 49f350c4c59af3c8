package io.dataxosgi.format.avro;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.plugin.file.AnyFileReader;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro's own reader and writer are the other side. */
class AvroTest {
    private static final Schema NUMBERS = new Schema.Parser()
            .parse(
                    "{'type': 'record', 'name': 'r', 'fields': [{'name': 'n', 'type': 'long'}, {'name': 't', 'type': 'string'}]}"
                            .replace('\'', '"'));
    private static final String READER = "{'path': 'in.avro', 'fileFormat': 'avro'}";

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("file", new LocalStore())
                .with("csv", new TextFormat.Csv())
                .with("avro", new AvroFormat());
    }

    private Path save(Schema schema, CodecFactory codec, List<List<Object>> rows) throws IOException {
        try (var out = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))
                .setCodec(codec)
                .create(schema, folder.resolve("in.avro").toFile())) {
            for (List<Object> row : rows) {
                GenericRecord record = new GenericData.Record(schema);
                IntStream.range(0, row.size()).forEach(field -> record.put(field, row.get(field)));
                out.append(record);
            }
        }
        return folder.resolve("in.avro");
    }

    private static List<List<Object>> numbers(int count) {
        return new Random(3)
                .longs(count)
                .mapToObj(number -> row(number, "北" + number))
                .toList();
    }

    @Test
    void logicalAndNestedTypesAreRead() throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {'type': 'record', 'name': 'r', 'fields': [
                  {'name': 'a', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 5, 'scale': 2}},
                  {'name': 'b', 'type': {'type': 'int', 'logicalType': 'date'}},
                  {'name': 'c', 'type': {'type': 'int', 'logicalType': 'time-millis'}},
                  {'name': 'd', 'type': {'type': 'long', 'logicalType': 'timestamp-micros'}},
                  {'name': 'e', 'type': {'type': 'long', 'logicalType': 'local-timestamp-millis'}},
                  {'name': 'f', 'type': ['null', 'int', 'string']},
                  {'name': 'g', 'type': {'type': 'map', 'values': {'type': 'array', 'items': ['null', 'double']}}}]}""".replace('\'', '"'));
        save(
                schema,
                CodecFactory.nullCodec(),
                List.of(row(ByteBuffer.wrap(new byte[] {-1, 6}), 1, 1500, -1L, 1L, "x", Map.of("k", row(1.5, null)))));

        assertThat(engine.read("filereader", READER).assertSucceeded().rows())
                .containsExactly(row(
                        new BigDecimal("-2.50"),
                        LocalDate.of(1970, 1, 2),
                        LocalTime.parse("00:00:01.5"),
                        Instant.parse("1969-12-31T23:59:59.999999Z"),
                        LocalDateTime.parse("1970-01-01T00:00:00.001"),
                        "x",
                        "{\"k\":[1.5,null]}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "bzip2", "xz"})
    void codecOfTheLibraryIsReadAndWritten(String codec) throws IOException {
        save(NUMBERS, CodecFactory.fromString(codec), numbers(9000));
        assertThat(engine.read("filereader", READER).assertSucceeded().rows()).isEqualTo(numbers(9000));

        engine.copy(
                        "in.avro",
                        "out.avro",
                        Map.of("writer.compress", codec.replace("null", "none")),
                        Endpoint.Existing.REFUSE)
                .assertSucceeded();

        try (var in =
                new DataFileReader<GenericRecord>(folder.resolve("out.avro").toFile(), new GenericDatumReader<>())) {
            List<List<Object>> rows = new ArrayList<>();
            in.forEach(record -> rows.add(row(record.get("n"), record.get("t").toString())));
            assertThat(rows).isEqualTo(numbers(9000));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd"})
    void copyReadsBackWhatItWrites(String codec) throws IOException {
        String csv =
                "a b,a_b,北,at,instant,bytes\n-128,-1.28,2024-03-10,2024-03-10 02:30:00.000001,2024-03-10 02:30:00+00:00,\\x00\n,123456789012345678901.00,,,,\n";
        Files.writeString(folder.resolve("in.csv"), csv);

        engine.copy("in.csv", "t.avro", Map.of("writer.compress", codec), Endpoint.Existing.REFUSE)
                .assertSucceeded();
        engine.copy("t.avro", "out.csv", Map.of(), Endpoint.Existing.REFUSE).assertSucceeded();

        assertThat(folder.resolve("out.csv")).hasContent(csv);
    }

    @Test
    void declaredNestedColumnsAreWrittenAndFlatOnesVerified() throws IOException {
        String writer =
                "{'path': '.', 'fileName': 'in', 'naming': 'single', 'writeMode': 'truncate', 'fileFormat': 'avro', 'column': [{'name': 'v', 'type': '%s'}]}";
        List<List<Object>> rows = List.of(row("{\"m\":{\"k\":[1,null]},\"e\":[]}"));
        engine.write("filewriter", writer.formatted("struct<m:map<string,array<int>>,e:array<date>>"), rows)
                .assertSucceeded();
        assertThat(engine.read("filereader", READER).rows()).isEqualTo(rows);

        TestJob job = TestJob.fromRows(rows).to("filewriter", writer.formatted("string"));
        engine.run(job).assertSucceeded();
        engine.verify(job).assertSucceeded();
    }

    @Test
    void channelsShareALargeFile() throws IOException {
        save(NUMBERS, CodecFactory.nullCodec(), numbers(400_000));

        TestRun run = engine.run(TestJob.from("filereader", READER).channels(3)).assertSucceeded();

        assertThat(run.logText()).containsPattern("[234] tasks");
        assertThat(run.rows()).isEqualTo(numbers(400_000));
    }

    @Test
    void fileThatIsCutOffOrDamagedFailsWithItsName() throws IOException {
        Path file = save(NUMBERS, CodecFactory.deflateCodec(1), numbers(9000));
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {5, 100, whole.length / 2, whole.length - 1}) {
            Files.write(file, Arrays.copyOf(whole, length));
            TestRun run = engine.read("filereader", READER);
            assertThat(run.error()).contains("in.avro", "damaged");
            assertThat(run.rows()).isEmpty();
        }
        Arrays.fill(whole, whole.length / 2, whole.length / 2 + 50_000, (byte) 0x7f);
        Files.write(file, whole);
        assertThat(engine.read("filereader", READER).error()).contains("in.avro", "damaged");
    }
}
