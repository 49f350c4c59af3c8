package io.dataxosgi.engine.channel;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.spi.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A point between two rows, with what the reader's side had done by then.
 *
 * @param remainder the split that reads on from here; null after the last row
 */
public record Mark(
        @Nullable State remainder,
        Map<Counter, Long> counters,
        Map<String, List<String>> messages,
        Optional<Segment> rejected) {}
