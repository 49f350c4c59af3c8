package io.dataxosgi.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.State;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredJsonTest {
    @Test
    void stateSurvivesItsJson() {
        State inner = State.of(2).with("values", List.of(true, Long.MIN_VALUE, "7", List.of()));
        State state = State.of(3)
                .with("format", "北\n\"")
                .with("parts", List.of(inner, State.EMPTY))
                .with("n", 5);

        assertThat(StoredJson.decodeState(StoredJson.encode(state))).isEqualTo(state);
    }
}
