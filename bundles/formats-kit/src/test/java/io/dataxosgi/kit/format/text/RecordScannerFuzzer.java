package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.stream.Utf8Transcoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** For {@code itests/fuzz}: the records never depend on the buffer's size. Two bytes choose the dialect. */
public final class RecordScannerFuzzer {
    private static final List<Charset> CHARSETS = List.of(UTF_8, UTF_8, UTF_16, Charset.forName("GBK"));

    private RecordScannerFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length < 2) {
            return;
        }
        List<String> small = records(input, 1 + (input[1] & 15));
        List<String> large = records(input, 1 << 14);
        if (!small.equals(large)) {
            throw new AssertionError(small + " against " + large);
        }
    }

    private static List<String> records(byte[] input, int bufferSize) throws IOException {
        int bits = input[0] << 4 | (input[1] >> 4 & 15);
        CsvSyntax syntax = new CsvSyntax(
                List.of(",", "、", "\t", "\n").get(bits & 3),
                List.of("\"", "\"", "", "“").get(bits >> 2 & 3),
                (bits & 16) == 0 ? "" : "||",
                (bits & 32) == 0 ? "" : "#",
                (bits & 64) != 0,
                (bits & 128) != 0,
                (bits & 256) != 0,
                false,
                Optional.of("\\N"),
                (bits & 512) != 0);
        Charset charset = CHARSETS.get(bits >> 10 & 3);
        InputStream text = new ByteArrayInputStream(input, 2, input.length - 2);
        RecordScanner scanner = new RecordScanner(
                "in",
                charset.equals(UTF_8) ? text : new Utf8Transcoder(text, charset),
                syntax,
                charset,
                bufferSize,
                1 << 16);
        List<String> records = new ArrayList<>();
        while (scanner.next()) {
            Fields fields = scanner.fields();
            records.add(scanner.line() + " " + fields + " " + fields.isNull(0) + " " + scanner.fault());
        }
        return records;
    }
}
