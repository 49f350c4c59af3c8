package io.dataxosgi.commands.display;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.spi.JobException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnglishDisplayTest {
    private static final String ERASE = "\r\u001b[K";
    private static final Communication HALF = new Communication(
            Address.ofJob("run"),
            1,
            RunState.RUNNING,
            Map.of(Counter.SENT_RECORDS, 1_500L, Counter.WORK, 10L, Counter.WORK_DONE, 5L),
            Map.of(),
            null);

    private final StringWriter screen = new StringWriter();

    private EnglishDisplay display(int columns, Duration interval) {
        EnglishDisplay display = new EnglishDisplay(new PrintWriter(screen), new PrintWriter(screen), columns);
        display.transferStarted(interval);
        return display;
    }

    @Test
    void plainLinesKeepTheJobsInterval() {
        display(0, Duration.ofHours(1)).progress(HALF);
        assertThat(screen.toString()).isEmpty();

        display(0, Duration.ZERO).progress(HALF);
        assertThat(screen.toString()).matches("Progress: 50%  1,500 rows  .* rows/s, 0 B/s\n");
    }

    @Test
    void theBarNeverWrapsAndMakesWayForOtherText() {
        EnglishDisplay display = display(24, Duration.ofHours(1));
        display.progress(HALF);
        display.log(Level.WARNING, "mind the gap");
        display.progress(HALF);
        display.output("a row\n");

        String bar = ERASE + "[##--] 50%  1,500 rows " + ERASE;
        assertThat(screen.toString()).isEqualTo(bar + "Warning: mind the gap\n" + bar + "a row\n");
    }

    @Test
    void rowsThatCannotBePrintedFailTheTask() {
        PrintWriter closed = new PrintWriter(screen);
        closed.close();

        assertThatThrownBy(() -> new EnglishDisplay(closed, new PrintWriter(screen), 0).output("a row\n"))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("standard output");
    }
}
