package io.dataxosgi.kit.jdbc.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TabbedRowsTest {
    private final TabbedRows rows = new TabbedRows(new RowEncoder(List.of(), List.of(), (row, out) -> {}), "");

    @Test
    void everyByteIsEscapedOrKeptAtEveryPlace() {
        for (int length = 1; length <= 25; length++) {
            for (int place = 0; place < length; place++) {
                for (char value = 0; value < 256; value++) {
                    check("a".repeat(place) + value + "é".repeat(length - place - 1));
                }
            }
        }
    }

    @Test
    void anyBytesAreEscapedOrKept() {
        Random random = new Random(17);
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = new byte[random.nextInt(100)];
            random.nextBytes(bytes);
            check(new String(bytes, ISO_8859_1));
        }
    }

    /** Each character stands for a byte. */
    private void check(String text) {
        rows.truncate(0);
        rows.putNull();
        rows.putText(("\t" + text + "\\").getBytes(ISO_8859_1), 1, text.length());

        String escaped = text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        assertThat(new String(rows.array(), 0, rows.length(), ISO_8859_1)).isEqualTo("\\N\t" + escaped + "\t");
    }
}
