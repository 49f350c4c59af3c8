package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.engine.log.RunLog;
import java.lang.System.Logger.Level;

/** A worker's log of a job, which is kept on the submitting node. */
final class RelayedLog extends RunLog {
    private final UpdateSender sender;

    RelayedLog(TaskGroupRequest request, UpdateSender sender) {
        super(request.runId(), new JobListener() {});
        this.sender = sender;
        request.secrets().forEach(secrets()::add);
    }

    @Override
    public void tell(Level level, String message) {
        sender.add(message.length(), update -> update.log.add(new WorkerUpdate.Line(level, message, true)));
    }

    @Override
    public void warn(String message) {
        sender.add(message.length(), update -> update.warnings.merge(message, 1L, Long::sum));
    }

    @Override
    public void print(String text) {
        sender.add(text.length(), update -> update.output.add(text));
    }

    @Override
    protected void record(Level level, String masked) {
        sender.add(masked.length(), update -> update.log.add(new WorkerUpdate.Line(level, masked, false)));
    }
}
