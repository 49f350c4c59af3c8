package io.dataxosgi.engine.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.DatePattern;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LetterPatternTest {
    private static final ZoneId DENVER = ZoneId.of("America/Denver");

    private static DatePattern pattern(String letters) {
        return new LetterPattern(letters, Optional.of(DENVER), Locale.US);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            yyyy-MM-dd                  | 2024-3-5                       | 2024-03-05T00:00
            dd/MM/yyyy HH:mm            | 03/04/2024 17:05               | 2024-04-03T17:05
            yyyyMMddHHmmssSSS           | 20240310023000125              | 2024-03-10T02:30:00.125
            yyyy-MM-dd HH:mm:ss.SSSSSS  | 2023-02-17 05:09:41.604817     | 2023-02-17T05:09:41.604817
            yyyy-MM-dd HH:mm:ss.S       | 2023-02-17 05:09:41.5          | 2023-02-17T05:09:41.500
            YYYY-MM-dd hh:mm:ss         | 2024-12-31 12:30:00            | 2024-12-31T12:30
            d MMM yy h:mm a             | 9 jul 90 12:30 AM              | 1990-07-09T00:30
            yyyy年MM月dd日               | 2024年03月10日                  | 2024-03-10T00:00
            yyyy-MM                     | 2024-03                        | 2024-03-01T00:00
            HH:mm                       | 07:15                          | 1970-01-01T07:15
            yyyy-MM-dd'T'HH:mm:ssXXX    | 2022-11-23T19:05:00+08:00      | 2022-11-23T11:05:00Z
            [yyyy#MM''dd]               | [2024#03'10]                   | 2024-03-10T00:00
            """)
    void readsWhatUsersMean(String letters, String text, String value) {
        assertThat(pattern(letters).parse(text)).hasToString(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-02-30", "2024-13-01", "24-03-10", "2024-03-10 05:00:00", ""})
    void refusesWhatIsNotWhollyARealDate(String text) {
        assertThatThrownBy(() -> pattern("yyyy-MM-dd").parse(text)).isInstanceOf(DataException.class);
    }

    @Test
    void localTimeThatTheZoneSkipsIsPrintedAsItIs() {
        assertThat(pattern("yyyy-MM-dd HH:mm").format(LocalDateTime.parse("2024-03-10T02:30")))
                .isEqualTo("2024-03-10 02:30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"yyyy-MM-dd HH:mm:ss.SSS", "yyMMdd'T'kk", "EEE, d MMMM yyyy h:mm a Z", "D u XXX ''K"})
    void printsAsSimpleDateFormatDoes(String letters) {
        SimpleDateFormat oracle = new SimpleDateFormat(letters, Locale.US);
        oracle.setTimeZone(TimeZone.getTimeZone(DENVER));
        DatePattern pattern = pattern(letters);
        new Random(2)
                .longs(500, 0, 2_000_000_000_000L)
                .forEach(millis -> assertThat(pattern.format(Instant.ofEpochMilli(millis)))
                        .isEqualTo(oracle.format(new Date(millis))));
    }

    @Test
    void zoneNameIsReadOnlyWhereItTellsTheOffset() {
        String letters = "yyyy-MM-dd HH:mm z";
        DatePattern inChina = new LetterPattern(letters, Optional.of(ZoneId.of("Asia/Shanghai")), Locale.US);

        assertThat(inChina.parse("2024-07-01 10:00 CST")).hasToString("2024-07-01T02:00:00Z");
        assertThat(inChina.parse("2024-07-01 10:00 EDT")).hasToString("2024-07-01T14:00:00Z");
        assertThat(inChina.parse("2024-07-01 10:00 UTC")).hasToString("2024-07-01T10:00:00Z");
        assertThat(inChina.parse("2024-07-01 10:00 GMT")).hasToString("2024-07-01T10:00:00Z");
        for (String text : List.of("2024-07-01 10:00 EST", "2024-01-01 10:00 CST")) {
            assertThatThrownBy(() -> pattern(letters).parse(text)).hasMessageContaining("does not tell its offset");
        }
    }

    @Test
    void malformedPatternNamesItsFault() {
        assertThatThrownBy(() -> pattern("yyyy-MM-ddTHH")).hasMessageContaining("the letter T");
        assertThatThrownBy(() -> pattern("yyyy'T")).hasMessageContaining("never closed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"dd/MM/yyyy HH:mm:ss", "yyyyMMddHHmmssSSS", "yyyy-M-d H:m", "yyyy年MM月dd日 ss.SSSSSS", "HHmm"})
    void shortCutForNumbersAgreesWithTheFormatter(String pattern) {
        PatternLetters letters = new PatternLetters(pattern);
        NumericPattern numeric = NumericPattern.of(letters.tokens());
        DateTimeFormatter printer = letters.printer(Locale.US);
        DateTimeFormatter parser = letters.parser(Locale.US, Set.of());
        Random random = new Random(3);
        int read = 0;
        for (int i = 0; i < 10_000; i++) {
            LocalDateTime time = LocalDateTime.ofEpochSecond(
                    random.nextLong(-62_000_000_000L, 250_000_000_000L),
                    random.nextInt(1_000_000_000) >> random.nextInt(20),
                    ZoneOffset.UTC);
            StringBuilder text = new StringBuilder(printer.format(time));
            assertThat(numeric.format(time)).isEqualTo(text.toString());

            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(2),
                    List.of("", "0", "3", "9", " ", "-").get(random.nextInt(6)));
            LocalDateTime quick = numeric.parse(text.toString());
            if (quick != null) {
                assertThat(quick).as(text::toString).isEqualTo(LocalDateTime.from(parser.parse(text)));
                read++;
            }
        }
        assertThat(read).isBetween(1000, 9000);
    }
}
