package io.dataxosgi.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.rejected.RejectedRowStore;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.spi.JobException;
import java.util.List;

/** A worker's rejected rows, which are kept on the submitting node. They are there before a checkpoint counts them. */
record RelayedRejectedRows(TaskGroupRequest request, UpdateSender sender) implements RejectedRowStore {
    @Override
    public int content() {
        return request.content();
    }

    @Override
    public List<String> columns(int taskId) {
        return requireNonNull(request.columns().get(taskId));
    }

    @Override
    public void count(int taskId, List<Segment> segments) {
        sender.add(0, update -> update.counted.put(taskId, segments));
    }

    @Override
    public RejectedPart.Sink sink(String file) {
        return new RejectedPart.Sink() {
            private boolean written;
            private boolean closed;

            @Override
            public boolean write(byte[] lines) {
                checkOpen();
                written = true;
                StringBuilder text = new StringBuilder(new String(lines, UTF_8));
                sender.add(text.length(), update -> update.rejected.merge(file, text, StringBuilder::append));
                return true;
            }

            @Override
            public void sync() {
                checkOpen();
                sender.add(0, update -> update.synced.add(file));
                sender.send();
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
                    sender.add(0, update -> update.closed.add(file));
                }
            }
        };
    }
}
