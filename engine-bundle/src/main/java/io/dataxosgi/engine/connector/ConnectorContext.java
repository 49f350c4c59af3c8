package io.dataxosgi.engine.connector;

import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.task.IdleResources;
import io.dataxosgi.engine.task.LoadPluginContext;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.LateRejections;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the job-wide part of a reader or writer sees of the engine. */
final class ConnectorContext extends LoadPluginContext implements JobContext {
    private final Connectors connectors;

    private final BoundPlugin<?> peer;

    ConnectorContext(Connectors connectors, BoundPlugin<?> peer) {
        super(
                connectors.job,
                peer,
                connectors.journal()::info,
                new IdleResources(1, connectors.job.log()),
                connectors.run.handle().cancellation());
        this.connectors = connectors;
        this.peer = peer;
    }

    @Override
    public String peerName() {
        return peer.name();
    }

    @Override
    public Config peerConfig() {
        return peer.config();
    }

    @Override
    public boolean writerNeedsWholeSources() {
        return connectors.writer().needsWholeSources();
    }

    @Override
    public boolean writerPrefersFewTasks() {
        return connectors.writer().prefersFewTasks();
    }

    @Override
    public List<Schema> sourceSchemas() {
        return connectors.reader().transformed();
    }

    @Override
    public Map<String, String> sourceTables() {
        Map<String, String> names = new LinkedHashMap<>();
        connectors.reader().tables().forEach(table -> names.put(table.table(), table.name()));
        return names;
    }

    @Override
    public State sourceDefinitions() {
        return connectors.reader().definitions();
    }

    @Override
    public int channels() {
        return connectors.job.settings().channels();
    }

    @Override
    public Map<String, List<String>> messages() {
        return connectors.run.status().totals().messages();
    }

    @Override
    public void note(String line) {
        connectors.run.outcome().note(line);
    }

    @Override
    public boolean isResumed() {
        return connectors.journal().isResumed();
    }

    @Override
    public boolean isJournalled() {
        return connectors.journal().isJournalled();
    }

    @Override
    public boolean isRestarted() {
        return connectors.journal().entry().restarted();
    }

    @Override
    public LateRejections lateRejections() {
        return connectors.writer().newLateRows();
    }
}
