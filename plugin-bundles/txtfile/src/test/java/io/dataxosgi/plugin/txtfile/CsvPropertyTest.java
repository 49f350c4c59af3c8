package io.dataxosgi.plugin.txtfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables of awkward text, in random dialects, against Commons CSV and against ourselves. */
class CsvPropertyTest extends FileTestBase {
    private static final List<String> PIECES = List.of(
            "a",
            "plain words",
            "北风",
            "🌬",
            ",",
            ";",
            "、",
            "。",
            "\"",
            "\"\"",
            "'",
            "þ",
            "\n",
            "\r",
            "\r\n",
            " ",
            "\t",
            "#",
            "\\",
            "\\N",
            "\ufeff",
            "\0",
            "n");

    private Random random;
    private String delimiter;
    private String quote;
    private String lineEnd;
    private Charset charset;

    static LongStream seeds() {
        return LongStream.range(0, 40).map(seed -> seed * 7919);
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private List<List<String>> table(long seed, boolean withNulls) {
        random = new Random(seed);
        delimiter = pick(",", ";", "\t", "、");
        quote = pick("\"", "'", "þ");
        lineEnd = pick("\n", "\r\n", "\r");
        charset = pick(UTF_8, UTF_8, StandardCharsets.UTF_16, Charset.forName("GB18030"));
        List<List<String>> rows = new ArrayList<>(List.of(List.of("first")));
        for (int row = 0; row < 150; row++) {
            rows.add(Stream.generate(() -> withNulls && random.nextInt(8) == 0 ? null : text())
                    .limit(1 + random.nextInt(5))
                    .toList());
        }
        return rows;
    }

    private String text() {
        return random.ints(random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private CSVFormat.Builder library() {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setQuote(quote.charAt(0))
                .setRecordSeparator(lineEnd);
    }

    private String members(String dialectKey, String dialect) {
        return "'encoding': '%s', 'fieldDelimiter': %s, '%s': {'textQualifier': %s, %s}"
                .formatted(charset, TestEngine.json(delimiter), dialectKey, TestEngine.json(quote), dialect);
    }

    private byte[] writeOurs(List<List<String>> rows, String dialect) throws IOException {
        write(
                        "'fileFormat': 'csv', 'nullFormat': '\\\\N', 'lineDelimiter': " + TestEngine.json(lineEnd)
                                + ", " + members("csvWriterConfig", dialect),
                        rows)
                .assertSucceeded();
        return written();
    }

    /** Small buffers put the end of the scanner's window at every kind of place. */
    private List<List<Object>> readOurs(byte[] file, String dialect, String more) throws IOException {
        return clean(read(
                file,
                "'bufferSize': " + (1 + random.nextInt(200)) + ", " + members("csvReaderConfig", dialect) + more));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void libraryReadsWhatWeWrite(long seed) throws IOException {
        List<List<String>> rows = table(seed, false);
        String text = new String(writeOurs(rows, "'forceQualifier': " + random.nextBoolean()), charset);

        try (CSVParser parser = CSVParser.parse(text, library().get())) {
            assertThat(parser.stream().map(CSVRecord::toList).toList()).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void weReadWhatTheLibraryWrites(long seed) throws IOException {
        List<List<String>> rows = table(seed, false);
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = library()
                .setQuoteMode(pick(QuoteMode.MINIMAL, QuoteMode.ALL))
                .get()
                .print(text)) {
            printer.printRecords(rows);
        }
        text.setLength(text.length() - pick(0, lineEnd.length()));

        assertThat(readOurs(text.toString().getBytes(charset), "", "")).isEqualTo(rows);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void weReadWhatWeWriteWithNullsInEitherEscapeMode(long seed) throws IOException {
        List<List<String>> rows = table(seed, true);
        String dialect = pick(
                "'escapeMode': 1",
                "'escapeMode': 2",
                "'recordDelimiter': '。。'",
                "'escapeMode': 2, 'useTextQualifier': false");
        // Without quotes, a row of one empty value can only be an empty line.
        String lines = dialect.contains("useTextQualifier") ? ", 'skipEmptyRecords': false" : "";

        assertThat(readOurs(
                        writeOurs(rows, dialect),
                        dialect + lines + ", 'useComments': true",
                        ", 'nullFormat': '\\\\N', 'quotedNull': false"))
                .isEqualTo(rows);
    }
}
