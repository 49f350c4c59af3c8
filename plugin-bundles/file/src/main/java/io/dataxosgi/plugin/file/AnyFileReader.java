package io.dataxosgi.plugin.file;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.FileFinder;
import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.HiveFileFinder;
import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.PartitionPath;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Reads files of any format from any store. */
@Component(service = Reader.class)
@DataxPlugin("filereader")
public final class AnyFileReader extends AbstractFileReader {
    static final Parameter<List<String>> PATH = Parameter.text(
                    "path",
                    "Files, folders or globs in one store: local paths, or URIs such as s3://lake/orders. The store's keys join these.")
            .location()
            .list()
            .required();

    public AnyFileReader() {
        super(PATH, FileUri.FILE_FORMAT);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads files of any format from any store.", PATH, FileUri.FILE_FORMAT)
                .with(List.of(PartitionKeys.WHERE, PartitionKeys.WHERE_COLUMN, PartitionKeys.PARTITION_COLUMNS))
                .with(PARAMETERS)
                .serving(List.of("*"));
    }

    @Override
    public void validate(Config config, Validation validation) {
        super.validate(config, validation);
        for (String path : config.get(PATH)) {
            FileUri uri = FileUri.of(path);
            uri.validate(config.place(PATH), validation);
            if (!uri.scheme().equals(scheme(config)) || !uri.authority().equals(authority(config))) {
                validation.error(config.place(PATH), "all must be in one store, on one host or in one bucket");
            }
        }
    }

    @Override
    protected String scheme(Config config) {
        return first(config).scheme();
    }

    @Override
    protected String authority(Config config) {
        return first(config).authority();
    }

    /** An empty list is refused only after the store has been asked for. */
    private static FileUri first(Config config) {
        return FileUri.of(config.get(PATH).stream().findFirst().orElse(""));
    }

    @Override
    protected String pathInStore(String path, Config config, Context context) {
        return FileUri.of(path).path();
    }

    @Override
    protected FileFinder finder(FileStore.Client store, Config config, Context context) {
        return new HiveFileFinder(store, context);
    }

    @Override
    protected Optional<Condition> condition(Config config) {
        return Condition.in(config);
    }

    @Override
    protected Map<String, @Nullable String> partitionOf(String label, Config config) {
        return config.get(PartitionKeys.PARTITION_COLUMNS) ? PartitionPath.valuesAbove(label) : Map.of();
    }

    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) throws Exception {
        return new CopySource(this, endpoint, context).parameters();
    }
}
