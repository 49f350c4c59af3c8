package io.dataxosgi.store.ftp;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.RemoteKeys;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Writes files to an FTP or SFTP server, one for each task. */
@Component(service = Writer.class)
@DataxPlugin("ftpwriter")
public final class FtpWriter extends AbstractFileWriter {
    private static final Parameter<String> PATH = Parameter.text(
                    "path", "The absolute path of the folder. It is created if missing.")
            .location()
            .required();

    public FtpWriter() {
        super(PATH, RemoteKeys.WRITTEN_FORMAT);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes delimited text, SQL or JSON to an FTP or SFTP server.")
                .with(ServerAddress.PARAMETERS)
                .with(FtpConnection.PARAMETERS)
                .with(List.of(PATH, FILE_NAME, WRITE_MODE, NAMING, NameStyle.SUFFIX))
                .with(RemoteKeys.WRITER)
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public void validate(Config config, Validation validation) {
        super.validate(config, validation);
        ServerAddress.validate(config, PATH, List.of(config.get(PATH)), validation);
    }

    @Override
    protected String scheme(Config config) {
        return config.get(ServerAddress.PROTOCOL);
    }
}
