package io.dataxosgi.plugin.file;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.ChangeLogSink;
import io.dataxosgi.kit.file.Destination;
import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeWriter;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Writes files of any format to any store. */
@Component(service = Writer.class)
@DataxPlugin("filewriter")
public final class AnyFileWriter extends AbstractFileWriter implements ChangeWriter {
    private static final Parameter<String> PATH = Parameter.text(
                    "path",
                    "The folder, which is created if missing: a local path, or a URI such as s3://lake/orders. The store's keys join these.")
            .location()
            .required();
    private static final Parameter<String> SUFFIX =
            Parameter.text("suffix", "The end of each file's name. By default a dot and the name of the format.");

    public AnyFileWriter() {
        super(PATH, FileUri.FILE_FORMAT);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes files of any format to any store.")
                .with(List.of(
                        PATH,
                        FileUri.FILE_FORMAT,
                        FILE_NAME,
                        TABLE_WRITE_MODE,
                        NAMING,
                        SUFFIX,
                        PartitionKeys.PARTITION_BY,
                        PartitionKeys.MAX_FILE_SIZE,
                        ChangeLogSink.COMMIT_SECONDS))
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC)
                .serving(List.of("*"));
    }

    @Override
    public void validate(Config config, Validation validation) {
        super.validate(config, validation);
        FileUri.of(config.get(PATH)).validate(config.place(PATH), validation);
    }

    @Override
    protected String scheme(Config config) {
        return FileUri.of(config.get(PATH)).scheme();
    }

    @Override
    protected String authority(Config config) {
        return FileUri.of(config.get(PATH)).authority();
    }

    @Override
    protected String folderPath(Config config, Context context) {
        return FileUri.of(config.get(PATH)).path();
    }

    @Override
    protected Destination destination(Config config) {
        return Destination.of(config, NameStyle.ending(config.find(SUFFIX).orElse("." + formatName(config)), false))
                .dividedAsIn(config);
    }

    @Override
    protected Optional<String> objectionTo(String file, Config config) {
        Destination destination = destination(config);
        FolderContents contents = new FolderContents(
                destination.partitionBy(), destination.style().suffix());
        return config.get(TABLE_WRITE_MODE).equals("replace")
                ? contents.objectionToRemoving(file)
                : contents.objectionToKeeping(file);
    }

    @Override
    public ChangeSink sink(Config config, ChangeContext context) {
        return new ChangeLogSink(this, config, context);
    }

    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) throws Exception {
        return new CopyTarget(this, endpoint, context).parameters();
    }
}
