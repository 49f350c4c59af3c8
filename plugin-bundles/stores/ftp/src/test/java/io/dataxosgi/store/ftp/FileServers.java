package io.dataxosgi.store.ftp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** Apache FtpServer and Apache MINA SSHD on loopback, over one folder. */
public final class FileServers implements AutoCloseable {
    public static final String PASSWORD = "open-sesame-77";

    private final FtpServer ftp;
    private final Listener listener;
    private final Listener secure;
    private final Path keys = Files.createTempDirectory("datax-ftps-");
    private final SshServer ssh = SshServer.setUpDefaultServer();
    private final Set<String> authorizedKeys = ConcurrentHashMap.newKeySet();
    private final AtomicInteger passwords = new AtomicInteger();
    private volatile Consumer<FtpRequest> beforeCommand = request -> {};

    public FileServers(Path root) throws IOException, FtpException {
        FtpServerFactory factory = new FtpServerFactory();
        ListenerFactory address = new ListenerFactory();
        address.setServerAddress("127.0.0.1");
        address.setPort(0);
        listener = address.createListener();
        factory.addListener("default", listener);
        SslConfigurationFactory tls = new SslConfigurationFactory();
        tls.setKeystoreFile(makeCertificate().toFile());
        tls.setKeystorePassword(PASSWORD);
        address.setSslConfiguration(tls.createSslConfiguration());
        secure = address.createListener();
        factory.addListener("secure", secure);
        ConnectionConfigFactory limits = new ConnectionConfigFactory();
        limits.setMaxLogins(1000);
        limits.setMaxThreads(16);
        limits.setLoginFailureDelay(0);
        factory.setConnectionConfig(limits.createConnectionConfig());
        BaseUser user = new BaseUser();
        user.setName("etl");
        user.setPassword(PASSWORD);
        user.setHomeDirectory(root.toString());
        user.setAuthorities(List.of(new WritePermission()));
        factory.getUserManager().save(user);
        factory.getFtplets().put("meddler", new DefaultFtplet() {
            @Override
            public FtpletResult beforeCommand(FtpSession session, FtpRequest request) {
                beforeCommand.accept(request);
                return FtpletResult.DEFAULT;
            }
        });
        ftp = factory.createServer();
        ftp.start();

        ssh.setHost("127.0.0.1");
        ssh.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        ssh.setPasswordAuthenticator((name, password, session) -> {
            passwords.incrementAndGet();
            return password.equals(PASSWORD);
        });
        ssh.setPublickeyAuthenticator((name, key, session) -> authorizedKeys.contains(PublicKeyEntry.toString(key)));
        ssh.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        ssh.setFileSystemFactory(new VirtualFileSystemFactory(root));
        ssh.start();
    }

    private Path makeCertificate() throws IOException {
        for (String words : List.of(
                "-genkeypair -keyalg EC -dname CN=tests -ext SAN=ip:127.0.0.1", "-exportcert -rfc -file ca.pem")) {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
            Collections.addAll(command, (words + " -keystore server.p12 -storepass " + PASSWORD).split(" "));
            new ProcessBuilder(command)
                    .directory(keys.toFile())
                    .start()
                    .onExit()
                    .join();
        }
        return keys.resolve("server.p12");
    }

    /** The file by which a client trusts the FTPS server. */
    public Path certificate() {
        return keys.resolve("ca.pem");
    }

    public int port(String protocol) {
        return protocol.equals("sftp") ? ssh.getPort() : (protocol.equals("ftp") ? listener : secure).getPort();
    }

    /** The members of a job that name the server and the user, without a password. */
    public String address(String protocol) {
        return "'protocol': '" + protocol + "', 'host': '127.0.0.1', 'port': " + port(protocol) + ", 'username': 'etl'"
                + (protocol.equals("ftps") ? ", 'caFile': '" + certificate() + "'" : "");
    }

    public String login(String protocol) {
        return address(protocol) + ", 'password': '" + PASSWORD + "'";
    }

    /** The SFTP server's line for a file of known hosts. */
    public String knownHost() throws IOException, GeneralSecurityException {
        PublicKey key =
                ssh.getKeyPairProvider().loadKeys(null).iterator().next().getPublic();
        return "[127.0.0.1]:" + ssh.getPort() + " " + PublicKeyEntry.toString(key) + "\n";
    }

    /** Gives the SFTP server a new key of an algorithm. */
    void changeHostKey(String algorithm, int bits) {
        SimpleGeneratorHostKeyProvider keys = new SimpleGeneratorHostKeyProvider();
        keys.setAlgorithm(algorithm);
        keys.setKeySize(bits);
        ssh.setKeyPairProvider(keys);
    }

    /** How many passwords the SFTP server has been sent. */
    int passwords() {
        return passwords.get();
    }

    /** Takes a line of OpenSSH's. */
    void authorize(String publicKey) {
        authorizedKeys.add(publicKey.strip().replaceFirst("(\\S+ \\S+).*", "$1"));
    }

    void beforeFtpCommand(Consumer<FtpRequest> action) {
        beforeCommand = action;
    }

    /** The logins that are open. */
    int sessions() {
        return listener.getActiveSessions().size()
                + secure.getActiveSessions().size()
                + ssh.getActiveSessions().size();
    }

    @Override
    public void close() throws IOException {
        ftp.stop();
        ssh.stop(true);
        Files.delete(certificate());
        Files.delete(keys.resolve("server.p12"));
        Files.delete(keys);
    }
}
