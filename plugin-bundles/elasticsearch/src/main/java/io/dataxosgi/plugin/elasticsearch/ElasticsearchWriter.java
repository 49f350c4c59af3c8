package io.dataxosgi.plugin.elasticsearch;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Writes each row as a document. */
@Component(service = Writer.class)
@DataxPlugin("elasticsearchwriter")
public final class ElasticsearchWriter implements Writer {
    /** The settings of DataX's own HTTP client. */
    private static final List<Parameter<Object>> IGNORED = Stream.of(
                    "timeout",
                    "maxTotalConnection",
                    "compress",
                    "compression",
                    "multiThread",
                    "discovery",
                    "discoveryFilter",
                    "retryTimes",
                    "sleepTimeInMilliSecond")
            .map(name -> Parameter.json(name, "Has no effect."))
            .toList();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes to an index of Elasticsearch or OpenSearch.")
                .with(ClusterClient.PARAMETERS)
                .with(BulkActions.PARAMETERS)
                .with(IndexJob.PARAMETERS)
                .with(BulkTask.PARAMETERS)
                .with(IGNORED);
    }

    @Override
    public void validate(Config config, Validation validation) {
        ClusterClient.validate(config, validation);
        // With truncate, a pattern would delete every index that matches it.
        if (config.get(ClusterClient.INDEX).matches("(?s).*[*,].*|_.*|\\.\\.?")) {
            validation.error(config.place(ClusterClient.INDEX), "name one index, with no wildcard");
        }
        new BulkActions(config, validation);
    }

    @Override
    public Job job(Config config, JobContext context) {
        return new IndexJob(config, context, false);
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(new IndexJob(config, context, true));
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        return new BulkTask(config, split, context);
    }
}
