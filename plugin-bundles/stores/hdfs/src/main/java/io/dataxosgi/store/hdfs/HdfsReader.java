package io.dataxosgi.store.hdfs;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.FileFinder;
import io.dataxosgi.kit.file.HiveFileFinder;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Reads the files of Hive's tables. It goes by the files alone, and asks no metastore. */
@Component(service = Reader.class)
@DataxPlugin("hdfsreader")
public final class HdfsReader extends AbstractFileReader {
    private static final Parameter<List<String>> PATH = Parameter.text(
                    "path", "Files, folders (read with their subfolders) or Hadoop's globs.")
            .location()
            .list()
            .required();
    private static final Parameter<String> FILE_TYPE = Parameter.text(
                    "fileType",
                    "The format of the files: text, csv, orc, parquet, seq, rc, or any other, such as jsonl.")
            .required();
    private static final List<Parameter<?>> WITHOUT_EFFECT = List.of(
            Parameter.flag("skipEmptyOrcFile", "Has no effect: a file with no rows never fails a job."),
            Parameter.text("orcFileEmptySize", "Has no effect: a file's own footer tells whether it has rows."),
            Parameter.text("parquetSchema", "Has no effect: each file's own schema is used."));

    public HdfsReader() {
        super(PATH, FILE_TYPE);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of(
                        "Reads text, CSV, ORC, Parquet, sequence and RC files from HDFS or local disks.",
                        PATH,
                        FILE_TYPE,
                        HdfsStore.DEFAULT_FS.required())
                .with(HdfsStore.PARAMETERS)
                .with(PARAMETERS)
                .with(List.of(HiveKeys.WALL_CLOCK, HiveKeys.CALENDAR, HiveKeys.IGNORED, HiveKeys.RC_IS_TEXT))
                .with(TextReaderKeys.ALL)
                .with(WITHOUT_EFFECT);
    }

    @Override
    protected String emptyPathAdvice() {
        return "a path is empty; name a file or a folder";
    }

    @Override
    protected String scheme(Config config) {
        return "hdfs";
    }

    @Override
    protected String formatName(Config config) {
        return HdfsStore.formatOf(super.formatName(config));
    }

    @Override
    protected String pathInStore(String path, Config config, Context context) {
        return HdfsStore.absolute(PATH, path, config, context);
    }

    @Override
    protected FileFinder finder(FileStore.Client store, Config config, Context context) {
        return new HiveFileFinder(store, context);
    }
}
