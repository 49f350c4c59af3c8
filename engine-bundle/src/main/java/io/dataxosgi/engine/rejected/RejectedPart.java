package io.dataxosgi.engine.rejected;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.engine.store.StoredJson;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The rows that one side of one attempt rejects. */
public final class RejectedPart implements AutoCloseable {
    private static final int MOST_REASONS = 100;

    /** Keeps the lines of a part. It fails with a {@code JobException}. */
    public interface Sink {
        /** Returns whether it keeps them. */
        boolean write(byte[] lines);

        /** Makes the lines so far survive a power cut, and the loss of this node. */
        default void sync() {}

        default void close() {}
    }

    private final String file;
    private final Sink sink;
    private final Map<String, Long> reasons = new LinkedHashMap<>();
    private long bytes;
    private long synced;

    RejectedPart(String file, Sink sink) {
        this.file = file;
        this.sink = sink;
    }

    public synchronized void add(RejectedRow row) {
        byte[] line = (StoredJson.encode(row) + "\n").getBytes(UTF_8);
        if (sink.write(line)) {
            bytes += line.length;
            String group = row.group();
            reasons.merge(
                    reasons.size() < MOST_REASONS || reasons.containsKey(group) ? group : "others", 1L, Long::sum);
        }
    }

    /** The rows so far; empty if there is none. */
    public synchronized Optional<Segment> segment() {
        return bytes == 0 ? Optional.empty() : Optional.of(new Segment(file, bytes, new LinkedHashMap<>(reasons)));
    }

    /** Makes the rows so far durable. */
    public synchronized void sync() {
        if (synced != bytes) {
            sink.sync();
            synced = bytes;
        }
    }

    @Override
    public synchronized void close() {
        sink.close();
    }
}
