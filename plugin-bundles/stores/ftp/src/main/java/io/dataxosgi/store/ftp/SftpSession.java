package io.dataxosgi.store.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import com.jcraft.jsch.SocketFactory;
import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileEntry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A session of SFTP. It reads nothing of the user's {@code ~/.ssh} that the job does not name. */
final class SftpSession implements Session {
    static final Parameter<String> PRIVATE_KEY =
            Parameter.text("keyPath", "For SFTP: the local file of a private key, in place of or before the password.");
    private static final Parameter<String> PASSPHRASE =
            Parameter.text("keyPass", "For SFTP: the key's passphrase.").secret();
    private static final Parameter<String> KNOWN_HOSTS = Parameter.text(
                    "knownHosts",
                    "For SFTP: a local file in OpenSSH's format that must hold the server's key. Without it, the first key that the server shows is remembered.")
            .changeable();
    private static final Parameter<Object> SSH_CONFIG = Parameter.json(
            "sshConfig", "For SFTP: an object of JSch's settings, such as kex and server_host_key for an old server.");

    static final List<Parameter<?>> PARAMETERS = List.of(PRIVATE_KEY, PASSPHRASE, KNOWN_HOSTS, SSH_CONFIG);

    private final com.jcraft.jsch.Session ssh;
    private final ChannelSftp channel;

    private interface Request<T> {
        T send() throws SftpException;
    }

    SftpSession(ServerAddress address, Config config, Sockets sockets, Context context) throws IOException {
        JSch client = new JSch();
        loadKeys(client, config, context);
        boolean named = Settings.filled(config, KNOWN_HOSTS).isPresent();
        RememberedKeys remembered = RememberedKeys.of(context.stateFile("known_hosts"), address.host(), address.port());
        boolean verified = named || remembered.load(client);
        int timeout = config.get(FtpConnection.TIMEOUT);
        Socket socket = sockets.add(new Socket());
        socket.connect(new InetSocketAddress(address.host(), address.port()), timeout);
        socket.setTcpNoDelay(true);

        try {
            ssh = client.getSession(config.get(FtpConnection.USERNAME), address.host(), address.port());
            ssh.setSocketFactory(new Connected(socket));
            ssh.setDaemonThread(true);
            ssh.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
            ((Map<?, ?>) config.find(SSH_CONFIG).orElse(Map.of()))
                    .forEach((key, value) -> ssh.setConfig(key.toString(), String.valueOf(value)));
            ssh.setConfig("StrictHostKeyChecking", verified ? "yes" : "no");
            config.find(FtpConnection.PASSWORD).ifPresent(password -> ssh.setPassword(password.getBytes(UTF_8)));
            try {
                ssh.connect(timeout);
            } finally {
                // Also after a refused login: the key's owner has seen the password by then.
                if (!verified && ssh.getHostKey() != null) {
                    remembered.remember(ssh.getHostKey());
                    context.logger()
                            .log(
                                    Level.INFO,
                                    "Remembered the SFTP server's key, "
                                            + ssh.getHostKey().getFingerPrint(client) + ", in " + remembered.file());
                }
            }
            ssh.setServerAliveInterval(Math.max(1, timeout / 2));
            channel = (ChannelSftp) ssh.openChannel("sftp");
            channel.connect(timeout);
        } catch (JSchHostKeyException e) {
            if (!named) {
                throw config.error(ServerAddress.HOST, remembered.advice(), e);
            }
            throw config.error(
                    KNOWN_HOSTS,
                    "the key of " + address.host() + " is not the one in this file, or the file lacks it ("
                            + e.getMessage() + "); ask the server's owner for the key before you add it",
                    e);
        } catch (JSchException e) {
            String message = String.valueOf(e.getMessage());
            if (message.startsWith("Auth ") || message.contains("USERAUTH")) {
                throw config.error(
                        FtpConnection.USERNAME,
                        "the server refuses the login (" + message + "); check username, and password or keyPath",
                        e);
            }
            if (message.startsWith("Algorithm negotiation")) {
                throw config.error(SSH_CONFIG, message + "; allow one of the server's algorithms here", e);
            }
            throw new IOException(message, e);
        }
    }

    static void validate(Config config, Validation validation) {
        if (!config.has(FtpConnection.PASSWORD)
                && Settings.filled(config, PRIVATE_KEY).isEmpty()) {
            validation.error(config.place(FtpConnection.PASSWORD), "give password or keyPath");
        }
        if (!(config.find(SSH_CONFIG).orElse(Map.of()) instanceof Map)) {
            validation.error(config.place(SSH_CONFIG), "must be an object, such as {\"server_host_key\": \"ssh-rsa\"}");
        }
    }

    @Override
    public Optional<FileEntry> stat(String path) throws IOException {
        try {
            SftpATTRS found = channel.stat(literal(path));
            Instant modified = Instant.ofEpochSecond(Integer.toUnsignedLong(found.getMTime()));
            return Optional.of(
                    found.isDir()
                            ? FileEntry.folder(path)
                            : FileEntry.file(path, found.getSize(), modified.toString()));
        } catch (SftpException e) {
            if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
                return Optional.empty();
            }
            throw worded(e);
        }
    }

    @Override
    public List<FileEntry> list(String folder) throws IOException {
        return ask(() -> channel.ls(literal(folder))).stream()
                .filter(entry -> !entry.getFilename().matches("\\.\\.?"))
                .map(entry -> Session.listed(
                        folder,
                        entry.getFilename(),
                        entry.getAttrs().isDir(),
                        entry.getAttrs().isLink()))
                .toList();
    }

    @Override
    public String resolve(String link) throws IOException {
        return ask(() -> channel.realpath(link));
    }

    @Override
    public InputStream read(String path, long offset) throws IOException {
        return ask(() -> channel.get(literal(path), null, offset));
    }

    @Override
    public OutputStream write(String path) throws IOException {
        return ask(() -> channel.put(literal(path)));
    }

    @Override
    public void makeFolder(String path) throws IOException {
        ask(() -> {
            channel.mkdir(path);
            return path;
        });
    }

    @Override
    public boolean rename(String from, String to) throws IOException {
        try {
            return ask(() -> {
                channel.rename(literal(from), literal(to));
                return true;
            });
        } catch (FtpConnection.RefusalException e) {
            return false;
        }
    }

    @Override
    public void delete(String path) throws IOException {
        ask(() -> {
            channel.rm(literal(path));
            return path;
        });
    }

    @Override
    public boolean deleteFolder(String path) throws IOException {
        try {
            return ask(() -> {
                channel.rmdir(literal(path));
                return true;
            });
        } catch (FtpConnection.RefusalException e) {
            return false;
        }
    }

    @Override
    public void close() {
        ssh.disconnect();
    }

    private static void loadKeys(JSch client, Config config, Context context) {
        Parameter<String> current = KNOWN_HOSTS;
        try {
            if (Settings.filled(config, KNOWN_HOSTS).isPresent()) {
                client.setKnownHosts(
                        new ByteArrayInputStream(Files.readAllBytes(context.resolve(config.get(KNOWN_HOSTS)))));
            }
            current = PRIVATE_KEY;
            if (Settings.filled(config, PRIVATE_KEY).isPresent()) {
                byte[] key = Files.readAllBytes(context.resolve(config.get(PRIVATE_KEY)));
                client.addIdentity(
                        "keyPath",
                        key,
                        null,
                        Settings.filled(config, PASSPHRASE)
                                .map(text -> text.getBytes(UTF_8))
                                .orElse(null));
                if (client.getIdentityRepository().getIdentities().get(0).isEncrypted()) {
                    throw config.error(PASSPHRASE, "the key has a passphrase, which is missing or another");
                }
            }
        } catch (IOException e) {
            throw config.error(current, "cannot read " + FileFaults.describe(e), e);
        } catch (JSchException e) {
            throw config.error(
                    current,
                    "the file is not in a format of OpenSSH's, or keyPass is wrong; keyPath takes the key without .pub",
                    e);
        }
    }

    /** JSch would take these for wildcards. */
    private static String literal(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    private <T> T ask(Request<T> request) throws IOException {
        try {
            return request.send();
        } catch (SftpException e) {
            throw worded(e);
        }
    }

    private IOException worded(SftpException fault) {
        return fault.getCause() == null && ssh.isConnected()
                ? new FtpConnection.RefusalException("the server says " + fault.getMessage())
                : new IOException(
                        String.valueOf(Objects.requireNonNullElse(fault.getCause(), fault)
                                .getMessage()),
                        fault);
    }

    private record Connected(Socket socket) implements SocketFactory {
        @Override
        public Socket createSocket(String host, int port) {
            return socket;
        }

        @Override
        public InputStream getInputStream(Socket connected) throws IOException {
            return connected.getInputStream();
        }

        @Override
        public OutputStream getOutputStream(Socket connected) throws IOException {
            return connected.getOutputStream();
        }
    }
}
