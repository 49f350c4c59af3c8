package io.dataxosgi.kit.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the searches that take eight bytes at a time against plain ones. */
class WordSearchTest {
    private static final int SAMPLES = 200_000;
    private static final int[] EDGES = {
        'a', 'a', 'a', 0, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef,
        0xf0, 0xf4, 0xf5, 0xff
    };

    private final Random random = new Random(8);

    @Test
    void utf8IsWhatTheJdkDecodes() {
        int valid = 0;
        for (int i = 0; i < SAMPLES; i++) {
            byte[] bytes = "plain text 北风 é 🌬 and more".getBytes(UTF_8);
            for (int at = random.nextInt(bytes.length - 4), left = random.nextInt(5); left > 0; left--) {
                bytes[at++] = (byte) EDGES[random.nextInt(EDGES.length)];
            }
            int end = random.nextInt(bytes.length + 1);
            boolean expected =
                    Arrays.equals(new String(bytes, 0, end, UTF_8).getBytes(UTF_8), Arrays.copyOf(bytes, end));
            assertThat(Utf8.isValid(bytes, 0, end))
                    .as(() -> HexFormat.of().formatHex(bytes, 0, end))
                    .isEqualTo(expected);
            valid += expected ? 1 : 0;
        }
        assertThat(valid).isBetween(SAMPLES / 10, SAMPLES - SAMPLES / 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "ab c", "a b c d", "a b c d e"})
    void firstTokenIsFound(String list) {
        String[] texts = list.split(" ");
        Tokens tokens = new Tokens(texts);
        for (int i = 0; i < SAMPLES / 20; i++) {
            String text = random.ints(random.nextInt(30), 'a', 'z')
                    .mapToObj(Character::toString)
                    .collect(joining());
            int end = random.nextInt(text.length() + 1);
            int from = random.nextInt(end + 1);
            int expected = Stream.of(texts)
                    .filter(token -> !token.isEmpty())
                    .mapToInt(token -> text.substring(0, end).indexOf(token, from))
                    .filter(index -> index >= 0)
                    .min()
                    .orElse(end);
            assertThat(tokens.find(text.getBytes(UTF_8), from, end)).isEqualTo(expected);
        }
    }

    @Test
    void digitsAreReadAsTheJdkReadsThem() {
        for (int i = 0; i < SAMPLES; i++) {
            byte[] bytes = new byte[random.nextInt(1, Digits.MOST)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) (random.nextInt(12) == 0 ? random.nextInt() : random.nextInt('0', '9' + 1));
            }
            int end = random.nextInt(bytes.length + 1);
            int from = random.nextInt(end + 1);
            String digits = new String(bytes, from, end - from, ISO_8859_1).replaceFirst("(?s)\\D.*", "");

            assertThat(Digits.end(bytes, from, end)).isEqualTo(from + digits.length());
            assertThat(Digits.append(7, bytes, from, from + digits.length())).isEqualTo(Long.parseLong("7" + digits));
        }
    }

    @Test
    void hashDependsOnEveryBitWithinItsBytesAndOnNoOther() {
        for (int i = 0; i < SAMPLES; i++) {
            byte[] bytes = new byte[random.nextInt(1, 40)];
            random.nextBytes(bytes);
            int end = random.nextInt(bytes.length + 1);
            int from = random.nextInt(end + 1);
            long before = WordHash.add(0, bytes, from, end);
            int changed = random.nextInt(bytes.length);
            bytes[changed] ^= (byte) (1 << random.nextInt(Byte.SIZE));

            assertThat(WordHash.add(0, bytes, from, end) != before).isEqualTo(changed >= from && changed < end);
        }
    }
}
