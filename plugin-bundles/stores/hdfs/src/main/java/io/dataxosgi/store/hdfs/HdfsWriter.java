package io.dataxosgi.store.hdfs;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.Destination;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Writes the files of a Hive table or partition. */
@Component(service = Writer.class)
@DataxPlugin("hdfswriter")
public final class HdfsWriter extends AbstractFileWriter {
    private static final Parameter<String> PATH =
            Parameter.text("path", "The folder to write to.").location().required();
    private static final Parameter<Boolean> CREATE_PATH = Parameter.flag(
                    "createPath", "Whether to create the folder if it is missing.")
            .orElse(false);
    private static final Parameter<String> FILE_TYPE = Parameter.text(
                    "fileType",
                    "text joins the values as they are, and csv quotes them. Or orc, parquet, or any other format, such as jsonl.")
            .required();
    private static final List<Parameter<?>> WITHOUT_EFFECT = List.of(
            Parameter.text("dataxParquetMode", "Has no effect: values are always converted to their types."),
            Parameter.flag("useRawDataTransf", "Has no effect, for the same reason."));

    public HdfsWriter() {
        super(PATH, FILE_TYPE);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes text, CSV, ORC or Parquet to HDFS or local disks.")
                .with(List.of(PATH, CREATE_PATH, FILE_NAME, WRITE_MODE, NAMING, HdfsStore.DEFAULT_FS.required()))
                .with(HdfsStore.PARAMETERS)
                .with(List.of(FILE_TYPE, HiveKeys.COLUMN, HiveKeys.COMPRESS, HiveKeys.BLOCK_SIZE))
                .with(List.of(HiveKeys.PARQUET_SCHEMA, HiveKeys.WALL_CLOCK, HiveKeys.NULL_FORMAT))
                .with(WITHOUT_EFFECT)
                .with(HiveKeys.TEXT_WRITER)
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public void validate(Config config, Validation validation) {
        super.validate(config, validation);
        if (scheme(config).equals("file")) {
            new HdfsStore().validate(config, validation);
        }
        if (config.get(PATH).matches("(?s).*[*?].*")) {
            validation.error(config.place(PATH), "names one folder, so it cannot hold a wildcard");
        }
    }

    /** Hadoop's local file system neither forces files to disk nor replaces them in one step. */
    @Override
    protected String scheme(Config config) {
        return HdfsStore.isLocal(HdfsStore.address(config)) ? "file" : "hdfs";
    }

    @Override
    protected String formatName(Config config) {
        return HdfsStore.formatOf(super.formatName(config));
    }

    @Override
    protected String folderPath(Config config, Context context) {
        return HdfsStore.absolute(PATH, config.get(PATH), config, context);
    }

    @Override
    protected void checkMissingFolder(String label, Config config) throws IOException {
        if (!config.get(CREATE_PATH)) {
            throw new IOException(label + ", as there is no such folder; create it, or set createPath to true");
        }
    }

    /** Hive tells the compression of text by the extension. */
    @Override
    protected Destination destination(Config config) {
        String codec = HiveKeys.codec(config);
        String extension = switch (formatName(config)) {
            case "orc" -> "";
            case "parquet" ->
                Map.of("none", "", "gzip", ".gz", "lz4_raw", ".lz4raw").getOrDefault(codec, "." + codec) + ".parquet";
            default -> Map.of("gzip", ".gz", "bzip2", ".bz2", "zip", ".zip").getOrDefault(codec, "");
        };
        return Destination.of(config, NameStyle.ending(extension, false));
    }
}
