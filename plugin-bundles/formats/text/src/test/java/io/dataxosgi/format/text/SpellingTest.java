package io.dataxosgi.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A value that takes the short cut must be one from which the long way learns nothing. */
class SpellingTest {
    private static final String SLIPS = "00112233456789.,-+/: TZe";
    private static final CopyOptions NO_OPTIONS = new CopyOptions((Endpoint) Proxy.newProxyInstance(
            Endpoint.class.getClassLoader(),
            new Class<?>[] {Endpoint.class},
            (proxy, method, arguments) -> Optional.empty()));

    private final Random random = new Random(9);

    @ParameterizedTest
    @ValueSource(strings = {"1234", "-120", "1234.50", "-0.10", "12,75", "1.234", "123456789012345678"})
    void numbers(String usual) {
        assertShortCutChangesNothing(NumberSpelling::new, usual);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-28",
                "2023/12/30 23:59:50",
                "2024-03-10T05:09:41.604817",
                "2024-03-10 05:09:41+08:00",
                "2024-03-10T05:09:41.5Z",
                "28.02.2023",
                "02/11/2024 23:50",
                "12-30-1999 05:09:41"
            })
    void dates(String usual) {
        assertShortCutChangesNothing(DateSpelling::new, usual);
    }

    private void assertShortCutChangesNothing(Supplier<ColumnGuess.Spelling> spellings, String usual) {
        int known = 0;
        for (int column = 0; column < 1000; column++) {
            ColumnGuess.Spelling slow = spellings.get();
            ColumnGuess.Spelling quick = spellings.get();
            boolean fits = true;
            for (int line = 0; line < 6 && fits; line++) {
                String text = slipped(usual);
                byte[] bytes = ("1" + text + "1").getBytes(UTF_8);
                ColumnGuess.Value value = new ColumnGuess.Value(text, false, "in", line);
                boolean knows = line > 0 && quick.knows(bytes, 1, bytes.length - 1);
                known += knows ? 1 : 0;
                fits = slow.fits(text, value);

                assertThat(knows || quick.fits(text, value)).as(text).isEqualTo(fits);
                if (knows) {
                    assertThat(outcome(quick)).as(text).isEqualTo(outcome(slow));
                }
            }
        }
        assertThat(known).isPositive();
    }

    private String slipped(String usual) {
        int at = random.nextInt(usual.length());
        int slip = random.nextInt(SLIPS.length());
        return random.nextBoolean()
                ? usual
                : new StringBuilder(usual)
                        .replace(at, at + random.nextInt(2), SLIPS.substring(slip, slip + random.nextInt(2)))
                        .toString();
    }

    private static Object outcome(ColumnGuess.Spelling spelling) {
        Conventions conventions = new Conventions(NO_OPTIONS, ";");
        try {
            spelling.tell(conventions);
            return spelling.describe("c", conventions);
        } catch (JobException e) {
            return e.getMessage();
        }
    }
}
