package io.dataxosgi.plugin.hive;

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
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Writes a table of Hive's by its name. */
@Component(service = Writer.class)
@DataxPlugin("hivewriter")
public final class HiveWriter implements Writer {
    static final Parameter<Object> PARTITION = Parameter.json(
                    "partition",
                    "Fixed values for columns of the partitions, as {\"day\": \"2026-01-05\"}. The others come from the rows.")
            .selection();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes a table of Hive's by its name, and registers new partitions in the metastore.")
                .with(List.of(
                        HiveTable.METASTORE,
                        HiveTable.TABLE,
                        CatalogKeys.WRITE_MODE,
                        CatalogKeys.WRITTEN_COLUMNS,
                        PARTITION,
                        CatalogKeys.STORE))
                .with(List.of(HiveKeys.COMPRESS, PartitionKeys.MAX_FILE_SIZE, HiveKeys.BLOCK_SIZE, HiveKeys.WALL_CLOCK))
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public List<Parameter<?>> uses(Config config, Context context) {
        return CatalogKeys.ofStore(config, context);
    }

    @Override
    public void validate(Config config, Validation validation) {
        HiveTable.validate(config, validation);
        PartitionKeys.maxFileSize(config);
        if (!(config.find(PARTITION).orElse(Map.of()) instanceof Map)) {
            validation.error(config.place(PARTITION), "must be an object, such as {\"day\": \"2026-01-05\"}");
        } else if (config.has(PARTITION) && config.get(CatalogKeys.WRITE_MODE).equals("replace")) {
            validation.error(
                    config.place(CatalogKeys.WRITE_MODE),
                    "replace would empty the table's other partitions too; use replacePartitions");
        }
    }

    @Override
    public Job job(Config config, JobContext context) {
        TableFileWriter files = new TableFileWriter(HiveTable.load(config, context));
        return files.job(files.keys, context);
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) {
        TableFileWriter files = new TableFileWriter(
                HiveTable.load(config.with(Map.of(CatalogKeys.WRITE_MODE.name(), "append")), context));
        return files.replayJob(files.keys, context);
    }

    @Override
    public Optional<ReadBack> readBack(Config config, JobContext context) {
        TableFileWriter files = new TableFileWriter(HiveTable.load(config, context));
        return files.readBack(files.keys, context);
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        TableFileWriter files = new TableFileWriter(HiveTable.load(config, context));
        return files.task(files.keys, split, context);
    }
}
