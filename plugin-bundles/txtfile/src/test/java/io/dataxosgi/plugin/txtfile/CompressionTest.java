package io.dataxosgi.plugin.txtfile;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest extends FileTestBase {
    /** Each text is a member or an entry of its own. */
    private static byte[] pack(String kind, String... texts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (kind.equals("zip")) {
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                zip.setLevel(0);
                zip.putNextEntry(new ZipEntry("data/"));
                for (int entry = 0; entry < texts.length; entry++) {
                    zip.putNextEntry(new ZipEntry("data/" + entry + ".csv"));
                    zip.write(texts[entry].getBytes(UTF_8));
                }
                zip.putNextEntry(new ZipEntry("__MACOSX/._0.csv"));
                zip.write("x\ny\n".getBytes(UTF_8));
            }
            return bytes.toByteArray();
        }
        for (String text : texts) {
            try (OutputStream member =
                    kind.equals("gzip") ? new GZIPOutputStream(bytes) : new BZip2CompressorOutputStream(bytes)) {
                member.write(text.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "bzip2", "zip"})
    void everyMemberIsRead(String kind) throws IOException {
        assertThat(clean(read(
                        pack(kind, "1\n2\n3\n", "4\n5\n6\n7\n"), "'compress': '" + kind + "', " + columns("long"))))
                .extracting(row -> row.get(0))
                .containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void eachZipEntryIsAFileWithItsOwnHeaderAndLines() throws IOException {
        TestRun run = read(
                pack("zip", "id\n1", "\ufeffid\n2\nx"), "'compress': 'zip', 'skipHeader': true, " + columns("long"));

        assertThat(run.assertSucceeded().rows()).containsExactly(row(1L), row(2L));
        assertThat(run.dirtyRows()).singleElement().asString().contains("in.csv!data/1.csv, line 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "bzip2", "zip"})
    void compressionThatIsNotAsDeclaredNamesTheParameter(String kind) throws IOException {
        assertThat(read(pack(kind, "1,a\n"), "").error()).contains("\"compress\": \"" + kind + "\"");
        assertThat(read("1,a\n".repeat(20), "'compress': '" + kind + "'").error())
                .contains("in.csv", "compress does not describe it");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "bzip2", "zip"})
    void fileThatIsCutOffNeverPassesForAShorterOne(String kind) throws IOException {
        byte[] whole = pack(kind, "1\n2\n", "3\n4\n");
        int firstMemberEnd = kind.equals("zip") ? -1 : pack(kind, "1\n2\n").length;
        for (int length = 1; length < whole.length; length += 3) {
            TestRun run = read(Arrays.copyOf(whole, length), "'compress': '" + kind + "'");
            if (length != firstMemberEnd && run.report().errors().isEmpty()) {
                assertThat(run.rows()).as("cut at %d", length).hasSize(4);
            }
        }
    }

    @Test
    void alteredZipEntryFailsTheJob() throws IOException {
        byte[] zip = pack("zip", "12345\n");
        zip[new String(zip, StandardCharsets.ISO_8859_1).indexOf("12345")] = '9';

        assertThat(read(zip, "'compress': 'zip'").error()).contains("wrong checksum");
    }

    @ParameterizedTest
    @CsvSource({"8, 93, ZSTD", "8, 95, XZ", "8, 14, LZMA", "8, 77, UNKNOWN", "6, 1, password"})
    void zipEntryThatCannotBeUnpackedSaysWhy(int headerOffset, byte value, String cause) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            ZipEntry entry = new ZipEntry("a.csv");
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(0);
            entry.setCrc(0);
            zip.putNextEntry(entry);
        }
        byte[] zip = bytes.toByteArray();
        zip[headerOffset] = value;
        assertThat(read(zip, "'compress': 'zip'").error()).contains("a.csv", cause, "unpack it first");
    }

    @ParameterizedTest
    @CsvSource({"0, fd377a585a00, xz", "0, 28b52ffd, zstd", "256, 007573746172, tar", "0, d0cf11e0, Office"})
    void otherPackingIsNamedAndNotReadAsText(int offset, String signature, String name) throws IOException {
        byte[] content = HexFormat.of().parseHex("61".repeat(offset) + signature + "0a");
        assertThat(read(content, "").error()).contains("in.csv: the file is", name);
    }

    @Test
    void gzipOutputIsComplete() throws IOException {
        write("'compress': 'gzip'", Collections.nCopies(11, row(7L, "oak"))).assertSucceeded();

        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(written()))) {
            assertThat(text).hasBinaryContent("7,oak\n".repeat(11).getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "bzip2", "zip"})
    void outputReadsBackEvenWithNoRows(String kind) throws IOException {
        String compress = "'compress': '" + kind + "'";

        write(compress, List.of(row("a", "北"))).assertSucceeded();
        assertThat(clean(read(written(), compress))).containsExactly(row("a", "北"));
        write(compress, List.of()).assertSucceeded();
        assertThat(clean(read(written(), compress))).isEmpty();
    }
}
