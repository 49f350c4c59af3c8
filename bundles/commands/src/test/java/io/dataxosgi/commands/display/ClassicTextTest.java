package io.dataxosgi.commands.display;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassicTextTest {
    private static final Communication START = Communication.waiting(Address.ofJob("run"));

    private static Communication totals(Map<Counter, Long> counters) {
        return new Communication(START.address(), 1, RunState.RUNNING, counters, Map.of(), null);
    }

    @Test
    void theProgressLineIsThatOfDataX() {
        Communication totals = totals(Map.of(
                        Counter.SENT_RECORDS, 100_000L,
                        Counter.SENT_BYTES, 2_600_000L,
                        Counter.WAIT_WRITER_NANOS, 20_000_000L,
                        Counter.WAIT_READER_NANOS, 33_000_000L))
                .withState(RunState.SUCCEEDED, null);

        assertThat(ClassicText.progress(totals, START, Duration.ofMillis(10_900)))
                .isEqualTo("Total 100000 records, 2600000 bytes | Speed 253.91KB/s, 10000 records/s"
                        + " | Error 0 records, 0 bytes |  All Task WaitWriterTime 0.020s"
                        + " |  All Task WaitReaderTime 0.033s | Percentage 100.00%");
    }

    @Test
    void transformersAddTheirCountsAndTheSpeedIsThatSinceTheLastLine() {
        Communication before = totals(Map.of(Counter.SENT_RECORDS, 4L, Counter.SENT_BYTES, 40L));
        Communication totals = totals(Map.of(
                Counter.SENT_RECORDS, 9L,
                Counter.SENT_BYTES, 90L,
                Counter.READ_DIRTY_RECORDS, 1L,
                Counter.READ_DIRTY_BYTES, 10L,
                Counter.TRANSFORMED_RECORDS, 9L,
                Counter.TRANSFORM_DIRTY_RECORDS, 1L,
                Counter.FILTERED_RECORDS, 5L,
                Counter.TRANSFORM_NANOS, 1_234_500_000_000L,
                Counter.WORK, 8L,
                Counter.WORK_DONE, 1L));

        assertThat(ClassicText.progress(totals, before, Duration.ofMillis(300)))
                .isEqualTo("Total 10 records, 100 bytes | Speed 60B/s, 6 records/s | Error 1 records, 10 bytes"
                        + " |  All Task WaitWriterTime 0.000s |  All Task WaitReaderTime 0.000s"
                        + " | Transfermor Success 9 records | Transformer Error 1 records"
                        + " | Transformer Filter 5 records | Transformer usedTime 1,234.500s | Percentage 12.50%");
    }

    @ParameterizedTest
    @CsvSource({"0,0B", "1023,1023B", "1024,1.00KB", "1152,1.12KB", "1048576,1.00MB", "1125899906842624,1024.00TB"})
    void sizesAreInPowersOf1024(long bytes, String text) {
        assertThat(Units.size(bytes, "")).isEqualTo(text);
    }
}
