package io.dataxosgi.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.spi.JobException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The submitting node's end of one request. Once it is closed, nothing that the worker says counts. */
final class UpdateReceiver implements Supervisor, AutoCloseable {
    private static final Pattern PART_FILE = Pattern.compile("[\\w-]+\\.jsonl");

    private final Pipeline pipeline;
    private final String address;
    private final RemoteTaskGroup group;
    private final Map<String, RejectedPart.Sink> parts = new HashMap<>();
    private boolean closed;

    UpdateReceiver(Pipeline pipeline, String address, RemoteTaskGroup group) {
        this.pipeline = pipeline;
        this.address = address;
        this.group = group;
    }

    @Override
    public synchronized String tell(String text) {
        if (closed) {
            throw new JobException("the task group has been taken from this node");
        }
        try {
            WorkerUpdate update =
                    StoredJson.decode(text, WorkerUpdate.class, TaskGroupRequest.FORMAT, "the update of " + address);
            keepRejected(update);
            passOnLog(update);
            update.progress.forEach(group::accept);
        } catch (RuntimeException e) {
            // Such as a full disk here, which no other node could do anything about.
            closed = true;
            group.fail(e);
            throw e;
        }
        return StoredJson.encode(group.answer());
    }

    private void keepRejected(WorkerUpdate update) {
        update.rejected.forEach(
                (file, lines) -> part(file).write(lines.toString().getBytes(UTF_8)));
        update.synced.forEach(file -> part(file).sync());
        update.closed.stream().map(parts::remove).filter(Objects::nonNull).forEach(RejectedPart.Sink::close);
        update.counted.forEach(pipeline.dirtyRows().store()::count);
        update.dirtyRows.forEach(pipeline.dirtyRows()::remember);
    }

    private RejectedPart.Sink part(String file) {
        if (!PART_FILE.matcher(file).matches()) {
            throw new JobException(address + " sent rejected rows under a name that is not the engine's");
        }
        return parts.computeIfAbsent(file, pipeline.dirtyRows().store()::sink);
    }

    private void passOnLog(WorkerUpdate update) {
        RunLog log = pipeline.job().log();
        for (WorkerUpdate.Line line : update.log) {
            if (line.shown()) {
                log.tell(line.level(), line.text());
            } else {
                log.log(line.level(), "on " + address + ": " + line.text());
            }
        }
        update.warnings.forEach(log::warn);
        update.output.forEach(log::print);
    }

    @Override
    public synchronized void close() {
        closed = true;
        parts.values().forEach(RejectedPart.Sink::close);
    }
}
