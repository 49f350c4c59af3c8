package io.dataxosgi.engine.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.rejected.Part;
import io.dataxosgi.engine.store.Stored;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.spi.JobException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The submitting node's end of one order. Once it is closed, nothing that the worker says counts. */
final class Downlink implements Supervisor, AutoCloseable {
    private static final Pattern PART_FILE = Pattern.compile("[\\w-]+\\.jsonl");

    private final Pipeline pipeline;
    private final String address;
    private final Dispatch group;
    private final Map<String, Part.Sink> parts = new HashMap<>();
    private boolean closed;

    Downlink(Pipeline pipeline, String address, Dispatch group) {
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
            Update update = Stored.decode(text, Update.class, Order.FORMAT, "the update of " + address);
            keepRejected(update);
            passOnLog(update);
            update.progress().forEach(group::accept);
        } catch (RuntimeException e) {
            // Such as a full disk here, which no other node could do anything about.
            closed = true;
            group.fail(e);
            throw e;
        }
        return Stored.encode(group.answer());
    }

    private void keepRejected(Update update) {
        update.rejected()
                .forEach((file, lines) -> part(file).write(lines.toString().getBytes(UTF_8)));
        update.synced().forEach(file -> part(file).sync());
        update.closed().stream().map(parts::remove).filter(Objects::nonNull).forEach(Part.Sink::close);
        update.counted().forEach(pipeline.rejected()::count);
        update.dirtyRows().forEach(pipeline.dirtyRows()::remember);
    }

    private Part.Sink part(String file) {
        if (!PART_FILE.matcher(file).matches()) {
            throw new JobException(address + " sent rejected rows under a name that is not the engine's");
        }
        return parts.computeIfAbsent(file, pipeline.rejected()::sink);
    }

    private void passOnLog(Update update) {
        RunLog log = pipeline.environment().log();
        for (Update.Line line : update.log()) {
            if (line.shown()) {
                log.tell(line.level(), line.text());
            } else {
                log.log(line.level(), "on " + address + ": " + line.text());
            }
        }
        update.warnings().forEach(log::warn);
        update.output().forEach(log::print);
    }

    @Override
    public synchronized void close() {
        closed = true;
        parts.values().forEach(Part.Sink::close);
    }
}
