package io.dataxosgi.store.ftp;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import java.util.LinkedHashMap;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** The protocols differ only in their {@link Session}. */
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

    /** FTP within TLS. */
    @Component(service = FileStore.class)
    @DataxPlugin("ftps")
    public static final class Ftps extends FtpStore {
        public Ftps() {
            super("ftps");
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
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        Map<String, Object> keys = new LinkedHashMap<>();
        endpoint.user().ifPresent(user -> keys.put(FtpConnection.USERNAME.name(), user));
        endpoint.password().ifPresent(password -> keys.put(FtpConnection.PASSWORD.name(), password));
        Config config = endpoint.config(keys);
        if (!config.has(FtpConnection.USERNAME)) {
            throw new JobException(endpoint.location() + " names no user; put NAME@ before the host");
        }
        if (!config.has(FtpConnection.PASSWORD) && !config.has(SftpSession.PRIVATE_KEY)) {
            throw new JobException(endpoint.location()
                    + " needs a password; give --ask-password or --password-file, or set DATAX_PASSWORD"
                    + (protocol.equals("sftp") ? ". For a key, give --reader or --writer keyPath=FILE" : ""));
        }
        return keys;
    }

    @Override
    public Client client(String authority, Config config, Context context) {
        return new FtpConnection(ServerAddress.of(protocol, authority, config), config, context);
    }
}
