package io.dataxosgi.store.ftp;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.FileFinder;
import io.dataxosgi.kit.file.PathPattern;
import io.dataxosgi.kit.file.keys.RemoteKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Reads the files of an FTP or SFTP server, one task and one login for each. */
@Component(service = Reader.class)
@DataxPlugin("ftpreader")
public final class FtpReader extends AbstractFileReader {
    private static final Parameter<List<String>> PATH = Parameter.text(
                    "path",
                    "Absolute paths of files, of folders (read with their subfolders), or with * and ? in names.")
            .location()
            .list()
            .required();
    private static final Parameter<Integer> DEPTH = Parameter.integer(
                    "maxTraversalLevel", "How deep folders may go. A deeper one fails the job.", 0, 1000)
            .orElse(100);

    public FtpReader() {
        super(PATH, RemoteKeys.READ_FORMAT);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads delimited text or JSON from an FTP or SFTP server.")
                .with(ServerAddress.PARAMETERS)
                .with(FtpConnection.PARAMETERS)
                .with(List.of(PATH, DEPTH))
                .with(PARAMETERS)
                .with(RemoteKeys.READER);
    }

    @Override
    public void validate(Config config, Validation validation) {
        ServerAddress.validate(config, PATH, config.get(PATH), validation);
        super.validate(config, validation);
    }

    @Override
    protected String scheme(Config config) {
        return config.get(ServerAddress.PROTOCOL);
    }

    @Override
    protected String pathInStore(String path, Config config, Context context) {
        return PathPattern.normalized(path);
    }

    @Override
    protected FileFinder finder(FileStore.Client files, Config config, Context context) {
        int deepest = config.get(DEPTH);
        return new FileFinder(files, PathPattern.Syntax.SHELL) {
            @Override
            protected boolean admits(FileEntry entry, String relativePath, PathPattern pattern) throws IOException {
                if (entry.isFolder() && relativePath.split("/").length > deepest) {
                    throw new IOException(files.label(entry.path()) + ": it is more than " + deepest
                            + " folders deep; raise maxTraversalLevel");
                }
                return true;
            }
        };
    }
}
