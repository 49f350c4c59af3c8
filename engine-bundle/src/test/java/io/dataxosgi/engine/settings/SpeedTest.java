package io.dataxosgi.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # channel, job records, job bytes, channel records, channel bytes, channels
            3, 0,    0,    0,   0,   3
            0, 0,    0,    0,   0,   8
            3, 0,    1000, 0,   100, 10
            3, 1000, 1000, 250, 100, 4
            3, 0,    50,   0,   100, 1
            3, 1000, 0,    0,   0,   3
            0, 0,    1000, 0,   0,   1
            """)
    void ratesOutrankTheChannelSetting(
            int channel, long records, long bytes, long eachRecords, long eachBytes, int expected) {
        assertThat(new Speed(channel, records, bytes).channelCount(new Speed(0, eachRecords, eachBytes), 8))
                .isEqualTo(expected);
    }
}
