package io.dataxosgi.store.hdfs;

import static io.dataxosgi.store.hdfs.ColumnarSuite.columns;
import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.lzo.LzoCodec;
import io.airlift.compress.lzo.LzopCodec;
import io.airlift.compress.zstd.ZstdCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedOutputStream;

/** The formats whose values are text. */
class TextFormatsTest extends LocalFiles {
    static Stream<CompressionCodec> codecs() {
        return Stream.of(
                new GzipCodec(),
                new BZip2Codec(),
                new DefaultCodec(),
                new SnappyCodec(),
                new Lz4Codec(),
                new LzoCodec(),
                new LzopCodec(),
                new ZstdCodec());
    }

    @ParameterizedTest
    @MethodSource("codecs")
    void textIsUnpackedByItsExtensionAndFailsIfItIsCut(CompressionCodec codec) throws IOException {
        ReflectionUtils.setConf(codec, new Configuration());
        Path file = Files.createDirectories(folder.resolve("out")).resolve("0" + codec.getDefaultExtension());
        List<String> lines =
                new Random(1).longs(40_000).mapToObj(Long::toString).toList();
        try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file))) {
            // A long write becomes one block of several chunks.
            out.write(String.join("\n", lines.subList(0, 39_999)).getBytes(UTF_8));
            out.write(("\n" + lines.get(39_999)).getBytes(UTF_8));
        }
        Files.writeString(folder.resolve("out/1"), "plain");
        Files.writeString(folder.resolve("out/0.lzo.index"), "no row");
        byte[] packed = Files.readAllBytes(file);

        assertThat(read("text", "").assertSucceeded().texts().stream()
                        .map(cells -> cells.get(0))
                        .toList())
                .isEqualTo(Stream.concat(lines.stream(), Stream.of("plain")).toList());

        Files.write(file, packed, StandardOpenOption.APPEND);
        if (codec instanceof LzopCodec) {
            assertThat(read("text", "").error()).contains("there is more after its end");
        } else {
            assertThat(read("text", "").assertSucceeded().rows()).hasSize(80_000);
        }

        Files.write(file, Arrays.copyOf(packed, packed.length / 2));
        assertThat(read("text", "").error()).contains("it is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deflate", "hadoop-snappy", "framing-snappy", "hadoop-lz4", "lzo", "lzo_deflate", "zstd"})
    void plainTextDoesNotPassForCompressed(String codec) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("out")).resolve("0"), "1,a\n".repeat(20));

        assertThat(read("text", "'compress': '" + codec + "'").error()).contains("as " + codec, "does not describe it");
        assertThat(write("text", columns("int") + ", 'compress': '" + codec + "'", List.of())
                        .error())
                .contains("not supported");
    }

    @Test
    void lzopBlockOfAnImpossibleLengthIsDamage() throws IOException {
        ByteArrayOutputStream empty = new ByteArrayOutputStream();
        new LzopCodec().createOutputStream(empty).close();
        // In place of the end mark come the lengths of a block's text and of its bytes.
        ByteBuffer file = ByteBuffer.allocate(empty.size() + 20)
                .put(empty.toByteArray(), 0, empty.size() - Integer.BYTES)
                .putInt(1)
                .putInt(Integer.MAX_VALUE - Long.BYTES);
        Files.write(Files.createDirectories(folder.resolve("out")).resolve("0.lzo"), file.array());

        assertThat(read("text", "").error()).contains("too large for the heap", "it is damaged");
    }

    @Test
    void framedSnappyIsRead() throws IOException {
        Path file = Files.createDirectories(folder.resolve("out")).resolve("0");
        try (OutputStream out = new SnappyFramedOutputStream(Files.newOutputStream(file))) {
            out.write("1,a\n".repeat(30_000).getBytes(UTF_8));
        }

        assertThat(read("text", "").error()).contains("\"compress\": \"framing-snappy\"");
        assertThat(read("text", "'compress': 'framing-snappy'")
                        .assertSucceeded()
                        .rows())
                .hasSize(30_000)
                .containsOnly(row("1", "a"));
    }

    @Test
    void textIsWrittenAsHiveReadsItAndReplacesFilesOfAnotherCompression() throws IOException {
        String members = columns("date", "timestamp", "int", "string", "boolean") + ", 'fieldDelimiter': '\\u0001'";
        List<List<Object>> rows = List.of(row(STAMP.toLocalDate(), STAMP, "7", null, true));
        write("text", members + ", 'compress': 'GZIP'", rows).assertSucceeded();
        assertThat(written().toString()).endsWith(".gz");

        write("text", members, rows).assertSucceeded();

        assertThat(written()).hasContent("2024-03-10\0012024-03-10 02:30:00.604817\0017\001\001true");
        assertThat(read("orc", "").error()).contains("is not orc", "\"fileType\": \"text\"");
    }

    @Test
    void unfinishedOutputOfOtherProgramsIsPassedOver() throws IOException {
        for (String name : List.of("dt=1/a", "dt=2/b", "_temporary/c", ".hive-staging/d", "dt=1/_SUCCESS")) {
            Files.createDirectories(folder.resolve("out/" + name).getParent());
            Files.writeString(folder.resolve("out/" + name), "ORCHID " + name);
        }
        for (String path : List.of("out", "out/*", "out/*/*", "out/dt={1,2}")) {
            assertThat(engine.read("hdfsreader", place("text").replace("'out'", "'" + path + "'") + "}")
                            .assertSucceeded()
                            .rows())
                    .containsExactly(row("ORCHID dt=1/a"), row("ORCHID dt=2/b"));
        }
        assertThat(engine.read("hdfsreader", place("text").replace("'out'", "'out/_temporary'") + "}")
                        .rows())
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void sequenceFileKeepsEmptyFieldsAndFailsIfItIsCut(SequenceFile.CompressionType compression) throws IOException {
        Path file = Files.createDirectories(folder.resolve("out")).resolve("s");
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
                SequenceFile.Writer.keyClass(BytesWritable.class),
                SequenceFile.Writer.valueClass(Text.class),
                SequenceFile.Writer.compression(compression, new DefaultCodec()))) {
            writer.append(new BytesWritable(), new Text("1,, \"北\n"));
            writer.append(new BytesWritable(), new Text("2,\\N,"));
        }
        String members = "'nullFormat': '\\\\N', 'column': [{'index': 0, 'type': 'long'}, {'index': 1}, {'index': 2}]";

        assertThat(read("seq", members).assertSucceeded().rows())
                .containsExactly(row(1L, "", " \"北\n"), row(2L, null, ""));

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 3));
        assertThat(read("seq", members).error()).contains("ends too early");
    }

    /** The files are from Hive 3.1.3's writer, in groups of 120 rows. */
    @ParameterizedTest
    @ValueSource(strings = {"plain.rc", "snappy.rc"})
    void rcFileIsReadAndFailsIfItIsCut(String name) throws IOException {
        copyResource(name);
        String members = "'nullFormat': '\\\\N', 'column': [{'index': 0, 'type': 'long'}, {'index': 1}, {'index': 2}]";

        assertThat(read("rc", members).assertSucceeded().rows())
                .isEqualTo(LongStream.range(0, 300)
                        .mapToObj(id -> row(id, id % 7 == 0 ? null : "北,\n" + id, ""))
                        .toList());
        assertThat(read("text", "").error()).contains("set \"fileType\": \"rc\"");

        Files.write(written(), Arrays.copyOf(Files.readAllBytes(written()), (int) Files.size(written()) - 3));
        assertThat(read("rc", members).error()).contains(name, "ends too early");
    }
}
