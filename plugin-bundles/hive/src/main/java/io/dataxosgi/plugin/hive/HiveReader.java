package io.dataxosgi.plugin.hive;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Reads a table of Hive's by its name. */
@Component(service = Reader.class)
@DataxPlugin("hivereader")
public final class HiveReader implements Reader {
    @Override
    public PluginSpec spec() {
        return PluginSpec.of(
                        "Reads a table of Hive's by its name, through the metastore.",
                        HiveTable.METASTORE,
                        HiveTable.TABLE,
                        CatalogKeys.READ_COLUMNS,
                        PartitionKeys.WHERE,
                        CatalogKeys.STORE)
                .with(AbstractFileReader.PARAMETERS)
                .with(List.of(HiveKeys.WALL_CLOCK, HiveKeys.CALENDAR));
    }

    @Override
    public List<Parameter<?>> uses(Config config, Context context) {
        return CatalogKeys.ofStore(config, context);
    }

    @Override
    public void validate(Config config, Validation validation) {
        HiveTable.validate(config, validation);
        Condition.in(config);
    }

    @Override
    public Job job(Config config, JobContext context) {
        TableFileReader files = new TableFileReader(HiveTable.load(config, context));
        return files.job(files.keysWithFolders(context), context);
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        TableFileReader files = new TableFileReader(HiveTable.load(config, context));
        return files.task(files.keys(), split, context);
    }

    @Override
    public Replay replay(Config config, TaskContext context) {
        TableFileReader files = new TableFileReader(HiveTable.load(config, context));
        return files.replay(files.keysWithFolders(context), context);
    }
}
