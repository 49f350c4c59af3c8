package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds our own handling of JSON against Jackson's. */
class JsonScannerTest {
    private static final int SAMPLES = 40_000;
    private static final JsonFactory JACKSON = new JsonFactory();
    private static final List<String> SCALARS =
            List.of("0", "-0", "17", "-1.50", "2e9", "1.5E-7", "123456789012345678901", "true", "false", "null");
    private static final List<String> PIECES =
            List.of("plain text", "北", "🌬", "\\n", "\\\"", "\\\\", "\\/", "\\u00e9", "\\uD83C\\udf2c", " ", "\177");
    private static final String SLIPS = "{}[],:\"\\ \t\n\0+-.0e1Eutx/'é";

    private final Random random = new Random(5);

    @Test
    void takesWhatJacksonTakes() throws IOException {
        int valid = 0;
        for (int i = 0; i < SAMPLES; i++) {
            StringBuilder slipped = new StringBuilder(value(3));
            int at = random.nextInt(slipped.length());
            int slip = random.nextInt(SLIPS.length());
            slipped.replace(at, at + random.nextInt(2), SLIPS.substring(slip, slip + random.nextInt(2)));
            String json = new String(slipped.toString().getBytes(UTF_8), UTF_8);
            // Half of a surrogate pair is within the grammar, but Jackson refuses it in a key.
            boolean expected = jacksonTakes(json.replaceAll("u[dD]", "u0"));

            assertThat(scannerTakes(json)).as(json).isEqualTo(expected);
            valid += expected ? 1 : 0;
        }
        assertThat(valid).isBetween(SAMPLES / 5, SAMPLES - SAMPLES / 5);
    }

    @Test
    void textsAreUnescapedAsJacksonReadsThem() throws IOException {
        for (int i = 0; i < SAMPLES; i++) {
            String json = text();
            byte[] bytes = json.getBytes(UTF_8);
            WriteBuffer out = new WriteBuffer();

            assertThat(JsonStrings.unescape(bytes, 1, bytes.length - 1, out)).isTrue();
            assertThat(new String(out.array(), 0, out.length(), UTF_8)).isEqualTo(textOf(json));
        }
    }

    @Test
    void quotedTextsAreReadBackByJackson() throws IOException {
        for (int i = 0; i < SAMPLES; i++) {
            String text = random.ints(random.nextInt(24), 0, 200)
                    .mapToObj(Character::toString)
                    .collect(joining());
            byte[] bytes = text.getBytes(UTF_8);
            WriteBuffer out = new WriteBuffer();
            JsonStrings.quote(bytes, 0, bytes.length, out);

            assertThat(textOf(new String(out.array(), 0, out.length(), UTF_8))).isEqualTo(text);
        }
    }

    @Test
    void nestingIsRefusedBeforeItExhaustsTheStack() {
        assertThat(scannerTakes("[".repeat(1000) + "]".repeat(1000))).isTrue();
        assertThat(scannerTakes("[".repeat(100_000) + "]".repeat(100_000))).isFalse();
    }

    private String value(int depth) {
        int members = random.nextInt(4);
        return switch (random.nextInt(depth == 0 ? 2 : 4)) {
            case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
            case 1 -> text();
            case 2 -> Stream.generate(() -> value(depth - 1)).limit(members).collect(joining(", ", "[", "]"));
            default ->
                Stream.generate(() -> text() + ":" + value(depth - 1))
                        .limit(members)
                        .collect(joining(",", "{", " }"));
        };
    }

    private String text() {
        return random.ints(random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining("", "\"", "\""));
    }

    /** Among other bytes, which it must not look at. */
    private static boolean scannerTakes(String json) {
        byte[] bytes = ("[" + json + "1\"]}").getBytes(UTF_8);
        JsonScanner scanner = new JsonScanner();
        scanner.start(bytes, 1, bytes.length - 4);
        try {
            scanner.skipValue();
            return scanner.peek() == JsonScanner.END;
        } catch (DataException e) {
            return false;
        }
    }

    private static boolean jacksonTakes(String json) throws IOException {
        try (JsonParser parser = JACKSON.createParser(json)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    private static String textOf(String json) throws IOException {
        try (JsonParser parser = JACKSON.createParser(json)) {
            return parser.nextTextValue();
        }
    }
}
