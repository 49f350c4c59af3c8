package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.engine.log.RunLog;
import java.lang.System.Logger.Level;

/** A worker's log of a job, which is kept on the submitting node. */
final class RelayedLog extends RunLog {
    private final Uplink uplink;

    RelayedLog(Order order, Uplink uplink) {
        super(order.runId(), new JobListener() {});
        this.uplink = uplink;
        order.secrets().forEach(secrets()::add);
    }

    @Override
    public void tell(Level level, String message) {
        uplink.add(message.length(), update -> update.log().add(new Update.Line(level, message, true)));
    }

    @Override
    public void warn(String message) {
        uplink.add(message.length(), update -> update.warnings().merge(message, 1L, Long::sum));
    }

    @Override
    public void print(String text) {
        uplink.add(text.length(), update -> update.output().add(text));
    }

    @Override
    protected void record(Level level, String masked) {
        uplink.add(masked.length(), update -> update.log().add(new Update.Line(level, masked, false)));
    }
}
