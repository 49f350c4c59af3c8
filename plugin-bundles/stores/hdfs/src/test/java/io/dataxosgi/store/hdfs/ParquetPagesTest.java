package io.dataxosgi.store.hdfs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds our own encoding and decoding of Parquet's pages against the library's. */
class ParquetPagesTest extends LocalFiles {
    private static final int ROWS = 70_000;
    private static final MessageType TYPE = MessageTypeParser.parseMessageType("""
            message t { optional int64 n; optional binary few (STRING); optional binary growing (STRING);
            optional double d; optional boolean b; }""");
    private static final String COLUMNS =
            "'column': [{'name': 'n', 'type': 'bigint'}, {'name': 'few', 'type': 'string'},"
                    + " {'name': 'growing', 'type': 'string'}, {'name': 'd', 'type': 'double'}, {'name': 'b', 'type': 'boolean'}]";

    private final Random random = new Random(12);

    /** Runs and scattered values, pages of nothing but nulls, and a dictionary that outgrows its room. */
    private final List<List<Object>> rows = IntStream.range(0, ROWS)
            .mapToObj(row -> Arrays.asList(
                    orNull(row, at -> at % 900 < 500 ? at / 45 : (long) random.nextInt(at + 1)),
                    orNull(
                            row,
                            at -> List.of("", "a", "北", "same start, 1", "same start, 0")
                                    .get(at % 700 < 300 ? random.nextInt(5) : 1)),
                    orNull(row, at -> at < 21_000 ? "é" + at % 9 : Long.toString(random.nextLong(), 2)),
                    orNull(row, at -> random.nextGaussian()),
                    row / 20_000 == 1 ? null : orNull(row, at -> random.nextBoolean())))
            .toList();

    private Object orNull(int row, IntFunction<Object> value) {
        return row % 1000 < 70 || (row % 1000 < 400 && random.nextInt(5) == 0) ? null : value.apply(row);
    }

    @Test
    void libraryReadsWhatWeWriteAndItsStatisticsHideNoRow() throws IOException {
        write("parquet", "'fileName': 'f', 'createPath': true, " + COLUMNS, rows)
                .assertSucceeded();

        assertThat(readByLibrary(FilterCompat.NOOP)).isEqualTo(texts(row -> true));
        for (String value : List.of("", "北", "same start, 0")) {
            FilterCompat.Filter equal =
                    FilterCompat.get(FilterApi.eq(FilterApi.binaryColumn("few"), Binary.fromString(value)));
            assertThat(readByLibrary(equal)).isNotEmpty().isEqualTo(texts(row -> value.equals(row.get(1))));
        }
    }

    @ParameterizedTest
    @CsvSource({"PARQUET_1_0, true", "PARQUET_1_0, false", "PARQUET_2_0, true", "PARQUET_2_0, false"})
    void weReadWhatTheLibraryWrites(WriterVersion version, boolean dictionary) throws IOException {
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(
                        Files.createDirectories(folder.resolve("out")).resolve("t.parquet")))
                .withType(TYPE)
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionary)
                .withPageRowCountLimit(3001)
                .withDictionaryPageSize(20_000)
                .withRowGroupSize(1L << 20)
                .build()) {
            for (List<Object> row : rows) {
                writer.write(group(row));
            }
        }

        assertThat(read("parquet", "'column': ['*']").assertSucceeded().rows()).isEqualTo(rows);
    }

    private static Group group(List<Object> row) {
        Group group = new SimpleGroup(TYPE);
        for (int field = 0; field < row.size(); field++) {
            Object value = row.get(field);
            if (value instanceof Long whole) {
                group.add(field, whole);
            } else if (value instanceof String text) {
                group.add(field, text);
            } else if (value instanceof Double fraction) {
                group.add(field, fraction);
            } else if (value instanceof Boolean truth) {
                group.add(field, truth);
            }
        }
        return group;
    }

    private List<String> texts(Predicate<List<Object>> wanted) {
        return rows.stream().filter(wanted).map(row -> group(row).toString()).toList();
    }

    private List<String> readByLibrary(FilterCompat.Filter filter) throws IOException {
        List<String> texts = new ArrayList<>();
        try (ParquetReader<Group> reader = ParquetReader.builder(
                        new GroupReadSupport(),
                        new org.apache.hadoop.fs.Path(written().toUri()))
                .withFilter(filter)
                .build()) {
            for (Group group = reader.read(); group != null; group = reader.read()) {
                texts.add(group.toString());
            }
        }
        return texts;
    }

    @Test
    void damagedPageIsNamedByItsColumn() throws IOException {
        Path file = Files.createDirectories(folder.resolve("out")).resolve("t.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(TYPE)
                .withDictionaryEncoding(false)
                .withPageWriteChecksumEnabled(false)
                .build()) {
            writer.write(group(List.of(1L, "marked")));
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, ISO_8859_1).indexOf("\6\0\0\0marked") + 2] = 1;
        Files.write(file, bytes);

        assertThat(read("parquet", "'column': ['*']").error())
                .contains("t.parquet", "the column few in row group 1 is damaged");
    }
}
