package io.dataxosgi.engine.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.bytes.Doubles;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the hand-written conversions against the JDK's. */
class ShortCutsTest {
    private static final int SAMPLES = 100_000;

    private final Random random = new Random(6);
    private final AsciiText ascii = new AsciiText();

    @Test
    void digitsGiveTheNearestDouble() {
        int taken = 0;
        for (int i = 0; i < SAMPLES; i++) {
            // Next to the middle between two doubles, rounding is hardest.
            double low = everyday();
            BigDecimal middle = new BigDecimal(low).add(new BigDecimal(Math.ulp(low) / 2));
            String text = middle.round(
                            new MathContext(1 + random.nextInt(19), i % 2 == 0 ? RoundingMode.UP : RoundingMode.DOWN))
                    .toPlainString();
            double value = parse(text);
            if (!Double.isNaN(value)) {
                taken++;
                assertThat(value).as(text).isEqualTo(Double.parseDouble(text));
            }
        }
        assertThat(taken).isGreaterThan(SAMPLES / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "-.", "1.2.3", "1e5", "+1", " 1", "NaN", "99999999999999999999"})
    void otherTextIsLeftToJava(String text) {
        assertThat(parse(text)).isNaN();
    }

    @Test
    void doubleGetsTheFewestDigitsThatReadBack() {
        int taken = 0;
        for (int i = 0; i < SAMPLES; i++) {
            double value = everyday();
            Cell cell = new Cell().setDouble(value);
            if (ascii.shortest(cell)) {
                taken++;
                BigDecimal written = new BigDecimal(cell.string()).stripTrailingZeros();
                assertThat(Double.parseDouble(cell.string())).isEqualTo(value);
                assertThat(written).isEqualByComparingTo(rounded(value, written.precision()));
                if (written.precision() > 1) {
                    assertThat(Double.parseDouble(
                                    rounded(value, written.precision() - 1).toString()))
                            .isNotEqualTo(value);
                }
            }
        }
        assertThat(taken).isGreaterThan(SAMPLES / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "-0.5", "100.0", "9999999.0", "10000000", "0.0001", "-12345678.9"})
    void doubleIsSpelledAsJavaDoesWithoutAnExponent(String text) {
        Cell cell = new Cell().setDouble(Double.parseDouble(text));
        assertThat(ascii.shortest(cell)).isTrue();
        assertThat(cell.string()).isEqualTo(text);
    }

    @Test
    void wholeNumbersAreSpelledAsJavaDoes() {
        for (int i = 0; i < SAMPLES; i++) {
            long value = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
            assertThat(ascii.whole(new Cell().set(Kind.LONG, value)).string()).isEqualTo(Long.toString(value));
        }
    }

    @Test
    void everyOrdinaryDayHasItsDate() {
        assertThat(LocalDate.of(0, 12, 1)
                        .datesUntil(LocalDate.of(10_000, 2, 1))
                        .filter(date -> !agrees(date))
                        .limit(3))
                .isEmpty();
    }

    @Test
    void damagedDateIsReadAsJavaReadsItOrNotAtAll() {
        IsoDateScanner scanner = new IsoDateScanner();
        for (int i = 0; i < SAMPLES; i++) {
            char[] text = "2024-02-28 19:39:41.604817".toCharArray();
            for (int changes = 0; changes < 2; changes++) {
                int at = random.nextInt(text.length);
                text[at] = Character.isDigit(text[at]) ? "0123456789x;".charAt(random.nextInt(12)) : text[at];
            }
            Cell cell = new Cell().set(Kind.TEXT, new String(text));
            assertThat(scanner.scan(cell) ? Boxing.box(cell) : null)
                    .as(new String(text))
                    .isEqualTo(byJava(new String(text)));
        }
    }

    private static LocalDateTime byJava(String text) {
        try {
            return LocalDateTime.parse(text.replace(' ', 'T'));
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static boolean agrees(LocalDate date) {
        int day = (int) date.toEpochDay();
        if (date.getYear() < 1 || date.getYear() > 9999) {
            return !Days.isOrdinary(day);
        }
        return Days.isOrdinary(day)
                && Days.toEpochDay(date.getYear(), date.getMonthValue(), date.getDayOfMonth()) == day
                && Days.toDigits(day) == 10_000 * date.getYear() + 100 * date.getMonthValue() + date.getDayOfMonth();
    }

    private double everyday() {
        double power = Math.scalb(1.0, random.nextInt(-25, 56));
        double value = switch (random.nextInt(4)) {
            case 0 -> power + random.nextInt(-6, 7) * Math.ulp(power) / 2;
            case 1 -> random.nextInt(1, 1_000_000) / Math.pow(10, random.nextInt(8));
            default -> power * (1 + random.nextDouble());
        };
        return random.nextBoolean() ? value : -value;
    }

    private static BigDecimal rounded(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static double parse(String text) {
        return Doubles.parse(("x" + text + "7").getBytes(US_ASCII), 1, text.length() + 1);
    }
}
