package io.dataxosgi.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.format.columnar.FileCalendar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What other writers of Parquet leave in footers and pages. */
class ParquetWritersTest {
    private static final MessageType TIMES =
            MessageTypeParser.parseMessageType("message hive_schema { optional int32 d (DATE); optional int96 t; }");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet-mr version 1.10.1  | org.apache.spark.sql.parquet.row.metadata | {}    | JULIAN    | JULIAN
            parquet-mr version 1.10.1  | org.apache.spark.version                  | 2.4.8 | JULIAN    | JULIAN
            parquet-mr version 1.10.1  | org.apache.spark.version                  | 3.0.3 | GREGORIAN | JULIAN
            parquet-mr version 1.13.1  | org.apache.spark.version                  | 3.5.1 | GREGORIAN | GREGORIAN
            parquet-mr version 1.10.0  | other                                     | x     | UNKNOWN   | UNKNOWN
            parquet-mr version 1.13.1  | writer.date.proleptic                     | false | JULIAN    | UNKNOWN
            parquet-mr version 1.18.2  | other                                     | x     | GREGORIAN | GREGORIAN
            parquet-cpp-arrow version 9 | org.apache.spark.version                 | 2.4.8 | GREGORIAN | GREGORIAN
            """)
    void footerTellsTheCalendar(String writer, String key, String value, FileCalendar dates, FileCalendar int96) {
        assertThat(ParquetTimes.of(
                        new FileMetaData(TIMES, Map.of(key, value), writer), false, Optional.empty(), Optional.empty()))
                .isEqualTo(new ParquetTimes(false, dates, int96, Optional.empty()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"LZ4", "LZ4_RAW", "frame"})
    void lz4PageIsReadInEachOfItsLayouts(String layout) throws IOException {
        byte[] piece = new byte[20_000];
        new Random(1).nextBytes(piece);
        // The second block of a frame refers to the first.
        byte[] page = ByteBuffer.allocate(70_000).put(piece).put(50_000, piece).array();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        if (layout.equals("frame")) {
            try (OutputStream out = new FramedLZ4CompressorOutputStream(
                    packed,
                    new FramedLZ4CompressorOutputStream.Parameters(
                            FramedLZ4CompressorOutputStream.BlockSize.K64, true, true, true))) {
                out.write(page);
            }
        } else {
            new CodecFactory(new Configuration(false), page.length)
                    .getCompressor(CompressionCodecName.valueOf(layout))
                    .compress(BytesInput.from(page))
                    .writeAllTo(packed);
        }

        ByteBuffer unpacked = ByteBuffer.allocate(page.length);
        new ParquetCodecs()
                .getDecompressor(CompressionCodecName.LZ4)
                .decompress(ByteBuffer.wrap(packed.toByteArray()), packed.size(), unpacked, page.length);

        assertThat(unpacked.array()).isEqualTo(page);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD", "LZ4", "LZ4_RAW"})
    void pageIsPackedAsTheLibraryUnpacksIt(CompressionCodecName codec) throws IOException {
        byte[] page = new Random(1)
                .ints(100_000, 0, 5000)
                .mapToObj(Integer::toString)
                .collect(joining(","))
                .getBytes(UTF_8);
        BytesInput packed = new ParquetCodecs().getCompressor(codec).compress(BytesInput.from(page));
        ByteArrayOutputStream unpacked = new ByteArrayOutputStream();

        new CodecFactory(new Configuration(false), 0)
                .getDecompressor(codec)
                .decompress(packed, page.length)
                .writeAllTo(unpacked);

        assertThat(unpacked.toByteArray()).isEqualTo(page);
    }
}
