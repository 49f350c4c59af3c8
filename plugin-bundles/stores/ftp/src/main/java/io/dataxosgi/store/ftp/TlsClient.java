package io.dataxosgi.store.ftp;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/** FTP within TLS, for commands and files alike. The server's certificate must be trusted, and be for its name. */
final class TlsClient extends FTPSClient {
    static final Parameter<String> CA_FILE = Parameter.text(
                    "caFile", "For FTPS: a local file of the certificates to trust, in place of Java's own.")
            .changeable();
    static final Parameter<Boolean> IMPLICIT = Parameter.flag(
                    "implicitTls", "For FTPS: whether TLS starts before the first command, as on port 990.")
            .orElse(false);

    private final ServerAddress address;
    private final SSLContext tls;

    TlsClient(ServerAddress address, Config config, Context context) {
        this(address, config.get(IMPLICIT), trusting(config, context));
    }

    private TlsClient(ServerAddress address, boolean implicit, SSLContext tls) {
        super(implicit, tls);
        this.address = address;
        this.tls = tls;
        setEndpointCheckingEnabled(true);
    }

    private static SSLContext trusting(Config config, Context context) {
        try {
            KeyStore trusted = null;
            if (Settings.filled(config, CA_FILE).isPresent()) {
                trusted = KeyStore.getInstance(KeyStore.getDefaultType());
                trusted.load(null, null);
                try (InputStream in = Files.newInputStream(context.resolve(config.get(CA_FILE)))) {
                    for (Certificate certificate :
                            CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                        trusted.setCertificateEntry("ca" + trusted.size(), certificate);
                    }
                }
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            return tls;
        } catch (IOException | GeneralSecurityException e) {
            throw config.error(CA_FILE, "cannot read certificates in PEM from it: " + e.getMessage(), e);
        }
    }

    /** The library's own way would open each transfer under the data port, and so in a new session, which most servers refuse. */
    void protectData() throws IOException {
        execPBSZ(0);
        if (sendCommand("PROT", "P") != FTPReply.COMMAND_OK) {
            throw new FtpConnection.RefusalException(
                    "the server will not encrypt the files: " + getReplyString().strip());
        }
    }

    @Override
    protected @Nullable Socket _openDataConnection_(String command, String argument) throws IOException {
        Socket plain = super._openDataConnection_(command, argument);
        if (plain == null) {
            return null;
        }
        SSLSocket secure = (SSLSocket) tls.getSocketFactory().createSocket(plain, address.host(), address.port(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }
}
