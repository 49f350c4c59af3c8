package io.dataxosgi.itests.karaf;

import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** Keeps the first column of each row, but takes none until its gate is opened. */
final class GateWriter implements Writer {
    final CountDownLatch reached = new CountDownLatch(1);
    final CountDownLatch gate = new CountDownLatch(1);
    final Map<String, List<String>> rowsByRun = new ConcurrentHashMap<>();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Waits for the test.");
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        List<String> rows =
                rowsByRun.computeIfAbsent(context.runId(), run -> Collections.synchronizedList(new ArrayList<>()));
        return batch -> {
            reached.countDown();
            gate.await();
            batch.forEach(row -> rows.add(row.asString(0)));
        };
    }
}
