package io.dataxosgi.store.ftp;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import org.osgi.service.component.annotations.Component;

/** The two protocols differ only in their {@link Session}. */
public abstract class FtpStore implements FileStore {
    private final String protocol;

    FtpStore(String protocol) {
        this.protocol = protocol;
    }

    /** Plain FTP. */
    @Component(service = FileStore.class)
    @DataxPlugin("ftp")
    public static final class Ftp extends FtpStore {
        public Ftp() {
            super("ftp");
        }

        @Override
        public void validate(Config config, Validation validation) {
            FtpSession.validate(config, validation);
        }
    }

    /** SFTP. */
    @Component(service = FileStore.class)
    @DataxPlugin("sftp")
    public static final class Sftp extends FtpStore {
        public Sftp() {
            super("sftp");
        }

        @Override
        public void validate(Config config, Validation validation) {
            SftpSession.validate(config, validation);
        }
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Files on a server, at " + protocol + "://host:port/path.")
                .with(FtpConnection.PARAMETERS);
    }

    @Override
    public Client client(String authority, Config config, Context context) {
        return new FtpConnection(ServerAddress.of(protocol, authority, config), config, context);
    }
}
