package io.dataxosgi.store.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileEntry;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.apache.commons.net.DefaultSocketFactory;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPClientConfig;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;

/** A session of FTP or FTPS, always in binary mode. */
final class FtpSession implements Session {
    private static final Parameter<String> CONNECT_PATTERN = Parameter.choice(
                    "connectPattern",
                    "For FTP: whether the client (PASV) or the server (PORT) opens data connections.",
                    "PASV",
                    "PORT")
            .orElse("PASV");
    private static final Parameter<String> CONTROL_ENCODING = Parameter.text(
                    "controlEncoding", "For FTP: the character set of the names of files.")
            .orElse("UTF-8");

    static final List<Parameter<?>> PARAMETERS =
            List.of(CONNECT_PATTERN, CONTROL_ENCODING, TlsClient.CA_FILE, TlsClient.IMPLICIT);

    private final FTPClient client;
    private final Sockets sockets;

    FtpSession(ServerAddress address, Config config, Sockets sockets, Context context) throws IOException {
        this.sockets = sockets;
        client = address.protocol().equals("ftps") ? new TlsClient(address, config, context) : new FTPClient();
        int timeout = config.get(FtpConnection.TIMEOUT);
        client.setSocketFactory(new DefaultSocketFactory() {
            @Override
            public Socket createSocket() throws IOException {
                return sockets.add(new Socket());
            }
        });
        client.setConnectTimeout(timeout);
        client.setDefaultTimeout(timeout);
        client.setDataTimeout(Duration.ofMillis(timeout));
        client.setControlEncoding(config.get(CONTROL_ENCODING));
        client.setListHiddenFiles(true);
        // Data goes to the host of the job, wherever the server points.
        client.setIpAddressFromPasvResponse(false);
        FTPClientConfig listings = new FTPClientConfig("");
        listings.setUnparseableEntries(true);
        client.configure(listings);

        try {
            client.connect(address.host(), address.port());
        } catch (SSLException e) {
            throw config.error(
                    TlsClient.CA_FILE,
                    "cannot agree on TLS with " + address.host() + " (" + e.getMessage()
                            + "); for a private certificate, give its authority's here, and check implicitTls",
                    e);
        }
        expect(FTPReply.isPositiveCompletion(client.getReplyCode()));
        // The control connection is silent for as long as a transfer lasts.
        client.setKeepAlive(true);
        if (!client.login(config.get(FtpConnection.USERNAME), config.get(FtpConnection.PASSWORD))) {
            expect(!FTPReply.isNegativeTransient(client.getReplyCode()));
            throw config.error(
                    FtpConnection.USERNAME,
                    "the server refuses the login (" + reply() + "); check username and password");
        }
        if (client instanceof TlsClient secure) {
            secure.protectData();
        }
        if (Charset.forName(config.get(CONTROL_ENCODING)).equals(UTF_8)) {
            client.sendCommand("OPTS", "UTF8 ON");
        }
        expect(client.setFileType(FTP.BINARY_FILE_TYPE));
        if (config.get(CONNECT_PATTERN).equals("PASV")) {
            client.enterLocalPassiveMode();
        }
    }

    static void validate(Config config, Validation validation) {
        if (!config.has(FtpConnection.PASSWORD)) {
            validation.error(config.place(FtpConnection.PASSWORD), "FTP needs a password, even for anonymous; add it");
        }
        for (Parameter<String> word : List.of(FtpConnection.USERNAME, FtpConnection.PASSWORD)) {
            if (config.find(word).orElse("").matches("(?s).*[\r\n].*")) {
                validation.error(config.place(word), "cannot hold a line break");
            }
        }
        for (Parameter<?> key : SftpSession.PARAMETERS) {
            if (config.find(key).filter(value -> !value.toString().isBlank()).isPresent()) {
                validation.error(config.place(key), "works only with \"protocol\": \"sftp\"");
            }
        }
        try {
            Charset.forName(config.get(CONTROL_ENCODING));
        } catch (IllegalArgumentException e) {
            validation.error(config.place(CONTROL_ENCODING), "is unknown; use a name such as UTF-8 or GBK");
        }
    }

    /** A listing's times are only to the minute, so these two commands are asked. */
    @Override
    public Optional<FileEntry> stat(String path) throws IOException {
        if (client.changeWorkingDirectory(word(path))) {
            return Optional.of(FileEntry.folder(path));
        }
        String size = client.getSize(path);
        if (size == null) {
            expect(client.getReplyCode() == FTPReply.FILE_UNAVAILABLE);
            return Optional.empty();
        }
        return Optional.of(FileEntry.file(
                path,
                Long.parseLong(size.strip()),
                Objects.requireNonNullElse(client.getModificationTime(path), "").strip()));
    }

    /** From inside the folder, since servers take wildcards and blanks in the argument for something else. */
    @Override
    public List<FileEntry> list(String folder) throws IOException {
        expect(client.changeWorkingDirectory(word(folder)));
        FTPFile[] entries = client.listFiles();
        if (FTPReply.isNegativePermanent(client.getReplyCode()) && client.getListHiddenFiles()) {
            client.setListHiddenFiles(false);
            entries = client.listFiles();
        }
        expect(FTPReply.isPositiveCompletion(client.getReplyCode()));
        List<FileEntry> children = new ArrayList<>();
        for (FTPFile entry : entries) {
            if (!entry.isValid()) {
                throw new FtpConnection.RefusalException(
                        "the listing has a line that cannot be understood: " + entry.getRawListing());
            }
            if (!entry.getName().matches("\\.\\.?")) {
                children.add(Session.listed(folder, entry.getName(), entry.isDirectory(), entry.isSymbolicLink()));
            }
        }
        return children;
    }

    @Override
    public String resolve(String link) throws IOException {
        throw new FtpConnection.RefusalException(
                "it is a link, and FTP cannot tell whether its rows are read twice; name the files in path");
    }

    @Override
    public InputStream read(String path, long offset) throws IOException {
        client.setRestartOffset(offset);
        InputStream in = client.retrieveFileStream(word(path));
        expect(in != null);
        return sockets.add(in);
    }

    @Override
    public OutputStream write(String path) throws IOException {
        OutputStream out = client.storeFileStream(word(path));
        expect(out != null);
        return sockets.add(out);
    }

    @Override
    public void end(Closeable stream) throws IOException {
        stream.close();
        expect(client.completePendingCommand());
    }

    @Override
    public void makeFolder(String path) throws IOException {
        expect(client.makeDirectory(word(path)));
    }

    @Override
    public boolean rename(String from, String to) throws IOException {
        return client.rename(word(from), word(to));
    }

    @Override
    public void delete(String path) throws IOException {
        expect(client.deleteFile(word(path)));
    }

    /** A server keeps the folder that a session is in. */
    @Override
    public boolean deleteFolder(String path) throws IOException {
        return client.changeWorkingDirectory("/") && client.removeDirectory(word(path));
    }

    @Override
    public void close() throws IOException {
        client.logout();
    }

    /** A table's name can be part of a path, and must not become a command. */
    private static String word(String path) throws IOException {
        if (path.matches("(?s).*[\r\n].*")) {
            throw new FtpConnection.RefusalException("FTP cannot spell a name with a line break");
        }
        return path;
    }

    private void expect(boolean accepted) throws IOException {
        if (!accepted) {
            String answer = "the server says " + reply();
            throw FTPReply.isNegativeTransient(client.getReplyCode())
                    ? new IOException(answer)
                    : new FtpConnection.RefusalException(answer);
        }
    }

    private String reply() {
        return String.valueOf(client.getReplyString()).strip().replaceAll("\\s+", " ");
    }
}
