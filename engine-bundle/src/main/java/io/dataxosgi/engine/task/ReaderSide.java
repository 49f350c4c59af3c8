package io.dataxosgi.engine.task;

import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;

/** The reader's thread of an attempt. */
final class ReaderSide {
    private final TaskAttempt attempt;

    ReaderSide(TaskAttempt attempt) {
        this.attempt = attempt;
    }

    void run() {
        Bound<Reader> reader = attempt.pipeline().reader();
        AttemptContext context = new AttemptContext(attempt);
        TransformerChain transformers = new TransformerChain(attempt);
        Reader.Task task = null;
        try {
            attempt.cancellation().enter();
            transformers.open(context);
            State split = StateJson.decode(attempt.plan().readerState());
            Reader.Task opened = reader.call("task", () -> reader.plugin().task(reader.config(), split, context));
            task = opened;
            BatchSender sender = new BatchSender(attempt, transformers);
            reader.run("read", () -> opened.read(sender));
            sender.finish();
        } catch (Throwable e) {
            attempt.fail(e);
        } finally {
            attempt.cancellation().leave();
            attempt.close(reader, task);
            transformers.close();
        }
        // Only now, so that a reader that fails in closing keeps the writer from sealing.
        attempt.channel().finish();
    }
}
