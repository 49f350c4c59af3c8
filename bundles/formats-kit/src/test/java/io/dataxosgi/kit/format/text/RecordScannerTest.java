package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.spi.JobException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RecordScannerTest {
    private static final byte[] ALPHABET = "a,,\"\"\"\n\r \\#、".getBytes(UTF_8);

    private static CsvSyntax syntax(Random random) {
        return new CsvSyntax(
                random.nextBoolean() ? "," : "、",
                random.nextInt(4) == 0 ? "" : "\"",
                random.nextInt(4) == 0 ? "\r\n" : "",
                random.nextBoolean() ? "#" : "",
                random.nextBoolean(),
                random.nextBoolean(),
                random.nextBoolean(),
                false,
                Optional.empty(),
                true);
    }

    private static List<String> records(byte[] text, CsvSyntax syntax, int bufferSize) throws IOException {
        return records(scanner(text, syntax, bufferSize, RecordRange.ALL));
    }

    private static RecordScanner scanner(byte[] text, CsvSyntax syntax, int bufferSize, RecordRange range)
            throws IOException {
        InputStream in = new ByteArrayInputStream(text, (int) range.start(), text.length);
        return new RecordScanner("in", in, syntax, UTF_8, bufferSize, 1 << 10, range);
    }

    private static List<String> records(RecordScanner scanner) throws IOException {
        List<String> records = new ArrayList<>();
        while (scanner.next()) {
            records.add(scanner.line() + " " + scanner.fields() + " " + scanner.fault());
        }
        return records;
    }

    @Test
    void anyBytesGiveTheSameRecordsWhereverTheWindowEnds() throws IOException {
        Random random = new Random(20_240_310);
        for (int round = 0; round < 20_000; round++) {
            CsvSyntax syntax = syntax(random);
            byte[] text = new byte[random.nextInt(60)];
            for (int index = 0; index < text.length; index++) {
                text[index] = ALPHABET[random.nextInt(ALPHABET.length)];
            }

            assertThat(records(text, syntax, 1 + random.nextInt(20)))
                    .as("round %d", round)
                    .isEqualTo(records(text, syntax, 100));
        }
    }

    @Test
    void stretchesOfAnyBytesGiveTheRecordsOfTheWhole() throws IOException {
        Random random = new Random(6);
        int cuts = 0;
        for (int round = 0; round < 20_000; round++) {
            CsvSyntax syntax = syntax(random);
            byte[] text = new byte[random.nextInt(120)];
            for (int index = 0; index < text.length; index++) {
                text[index] = random.nextInt(5) == 0 ? (byte) '\n' : ALPHABET[random.nextInt(ALPHABET.length)];
            }
            int bufferSize = 1 + random.nextInt(40);

            List<String> records = new ArrayList<>();
            for (RecordRange range :
                    RecordRange.cut(scanner(text, syntax, bufferSize, RecordRange.ALL), text.length, 5)) {
                records.addAll(records(scanner(text, syntax, bufferSize, range)));
                cuts += range.start() > 0 ? 1 : 0;
            }
            assertThat(records).as("round %d", round).isEqualTo(records(text, syntax, 200));
        }
        assertThat(cuts).isGreaterThan(20_000);
    }

    @Test
    void unclosedQuoteInAnEndlessStreamIsRefusedAtTheLimit() throws IOException {
        AtomicLong given = new AtomicLong();
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return given.getAndIncrement() == 0 ? '"' : '\n';
            }
        };
        CsvSyntax csv = new CsvSyntax(",", "\"", "", "", false, true, true, false, Optional.empty(), true);
        RecordScanner scanner = new RecordScanner("in", endless, csv, UTF_8, 64, 100_000);

        assertThatThrownBy(scanner::next)
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("in, line 1", "maxRowSize");
        assertThat(given).hasValueLessThan(100_100);
    }
}
