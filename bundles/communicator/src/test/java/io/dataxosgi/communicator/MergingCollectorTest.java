package io.dataxosgi.communicator;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MergingCollectorTest {
    private static final Address GROUP = Address.ofJob("run").group(0);

    private final Collector collector = new StandaloneCommunicator().collector(GROUP);

    @BeforeEach
    void registerTwoTasks() {
        collector.register(GROUP.task(0));
        collector.register(GROUP.task(1));
    }

    private static Communication task(int id, int attempt, RunState state, long rows) {
        return new Communication(
                GROUP.task(id),
                attempt,
                state,
                Map.of(Counter.SENT_RECORDS, rows),
                Map.of("from", List.of("task " + id)),
                state == RunState.FAILED ? "task " + id + " broke" : null);
    }

    @Test
    void wholeSucceedsOnlyOnceEveryPartHas() {
        collector.accept(task(1, 1, RunState.SUCCEEDED, 4));
        assertThat(collector.collect().state()).isEqualTo(RunState.RUNNING);

        collector.accept(task(0, 1, RunState.SUCCEEDED, 3));
        Communication whole = collector.collect();
        assertThat(whole.state()).isEqualTo(RunState.SUCCEEDED);
        assertThat(whole.recordsRead()).isEqualTo(7);
        assertThat(whole.messages()).containsEntry("from", List.of("task 0", "task 1"));
    }

    @Test
    void repeatedAndOvertakenReportsChangeNothing() {
        collector.accept(task(0, 1, RunState.RUNNING, 90));
        collector.accept(task(0, 2, RunState.SUCCEEDED, 5));
        collector.accept(task(0, 2, RunState.SUCCEEDED, 5));
        collector.accept(task(0, 2, RunState.RUNNING, 2));
        collector.accept(task(0, 1, RunState.FAILED, 99));

        assertThat(collector.collect().recordsRead()).isEqualTo(5);
        assertThat(collector.collect().state()).isEqualTo(RunState.RUNNING);
    }

    @Test
    void firstFailureSticks() {
        collector.accept(task(1, 1, RunState.FAILED, 0));
        collector.accept(task(0, 1, RunState.FAILED, 0));

        assertThat(collector.collect().state()).isEqualTo(RunState.FAILED);
        assertThat(collector.collect().error()).isEqualTo("task 1 broke");
    }
}
