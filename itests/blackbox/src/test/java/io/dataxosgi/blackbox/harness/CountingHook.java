package io.dataxosgi.blackbox.harness;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.job.Hook;
import java.util.Map;

/** Shows that it was called. */
public final class CountingHook implements Hook {
    @Override
    public void invoke(Map<String, Object> job, Communication totals) {
        System.err.println("The hook saw " + totals.recordsWritten() + " rows");
    }
}
