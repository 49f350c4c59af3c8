package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.file.ChangeLogSink;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeWriter;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Writes an Iceberg table: the tasks make data files, and the job adds them all in one commit. */
@Component(service = Writer.class)
@DataxPlugin("icebergwriter")
public final class IcebergWriter implements ChangeWriter {
    static final Parameter<Boolean> CREATE_TABLE = Parameter.flag(
                    "createTable", "Whether to create a missing table, with the source's columns.")
            .orElse(false);
    static final Parameter<List<String>> PARTITION_BY = Parameter.text(
                    "partitionBy",
                    "For a new table: columns, or year(c), month(c), day(c), hour(c), bucket(16, c) or truncate(4, c).")
            .list()
            .orElse(List.of());

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes an Iceberg table in one commit, through a REST catalog or Hive's metastore.")
                .with(TableAccess.PARAMETERS)
                .with(List.of(
                        CatalogKeys.WRITE_MODE,
                        CatalogKeys.WRITTEN_COLUMNS,
                        CREATE_TABLE,
                        PARTITION_BY,
                        PartitionKeys.MAX_FILE_SIZE,
                        HiveKeys.BLOCK_SIZE,
                        ChangeLogSink.COMMIT_SECONDS))
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public List<Parameter<?>> uses(Config config, Context context) {
        return CatalogKeys.ofStore(config, context);
    }

    @Override
    public void validate(Config config, Validation validation) {
        TableAccess.validate(config, validation);
        PartitionKeys.maxFileSize(config);
        if (!config.get(PARTITION_BY).isEmpty() && !config.get(CREATE_TABLE)) {
            validation.error(
                    config.place(PARTITION_BY),
                    "a table that exists has its own partitions; remove this, or set createTable");
        }
    }

    @Override
    public Job job(Config config, JobContext context) throws IOException {
        return new TableLoad(config, context);
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) throws IOException {
        return Optional.of(new TableLoad(config.with(Map.of(CatalogKeys.WRITE_MODE.name(), "append")), context));
    }

    @Override
    public Optional<ReadBack> readBack(Config config, JobContext context) throws IOException {
        return Optional.of(new TableReadBack(config, context));
    }

    @Override
    public ChangeSink sink(Config config, ChangeContext context) {
        return new IcebergSink(config, context);
    }

    @Override
    public Task task(Config config, State split, WriteContext context) throws IOException {
        return new DataFileWriter(config, split, context);
    }
}
