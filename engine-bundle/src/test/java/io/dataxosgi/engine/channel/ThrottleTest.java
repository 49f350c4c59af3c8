package io.dataxosgi.engine.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private static final long SECOND = 1_000_000_000L;
    private static final Duration WINDOW = Duration.ofMillis(20);

    @Test
    void theTighterRateDecides() {
        Throttle throttle = new Throttle(100, 1000, WINDOW, 0);

        assertThat(throttle.book(100, 10, 0)).isEqualTo(SECOND);
        assertThat(throttle.book(1, 2000, SECOND)).isEqualTo(3 * SECOND);
    }

    @Test
    void idleTimeEarnsOneWindowOfCreditAtMost() {
        Throttle throttle = new Throttle(100, 0, WINDOW, 0);

        assertThat(throttle.book(100, 0, 60 * SECOND)).isEqualTo(61 * SECOND - WINDOW.toNanos());
    }
}
