package io.dataxosgi.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.rejected.Part;
import io.dataxosgi.engine.rejected.Rejections;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.spi.JobException;
import java.util.List;

/** A worker's rejected rows, which are kept on the submitting node. They are there before a checkpoint counts them. */
record RelayedRejections(Order order, Uplink uplink) implements Rejections {
    @Override
    public int content() {
        return order.content();
    }

    @Override
    public List<String> columns(int taskId) {
        return requireNonNull(order.columns().get(taskId));
    }

    @Override
    public void count(int taskId, List<Segment> segments) {
        uplink.add(0, update -> update.counted().put(taskId, segments));
    }

    @Override
    public Part.Sink sink(String file) {
        return new Part.Sink() {
            private boolean written;
            private boolean closed;

            @Override
            public boolean write(byte[] lines) {
                checkOpen();
                written = true;
                String text = new String(lines, UTF_8);
                uplink.add(
                        text.length(),
                        update -> update.rejected()
                                .computeIfAbsent(file, absent -> new StringBuilder())
                                .append(text));
                return true;
            }

            @Override
            public void sync() {
                checkOpen();
                uplink.add(0, update -> update.synced().add(file));
                uplink.send();
            }

            /** A task that was left running must not begin the file anew. */
            private void checkOpen() {
                if (closed) {
                    throw new JobException("the task was given up, so its rejected rows are no longer kept");
                }
            }

            @Override
            public void close() {
                closed = true;
                if (written) {
                    uplink.add(0, update -> update.closed().add(file));
                }
            }
        };
    }
}
