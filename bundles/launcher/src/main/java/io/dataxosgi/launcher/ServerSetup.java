package io.dataxosgi.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Properties;

/**
 * Runs before Karaf starts. It refuses what Karaf would only log, and leaves what {@code bin/client} needs: a user,
 * and the SSH port.
 */
public record ServerSetup(Path base, Path etc, Path data) {
    private static final String ROLES = "admin,manager,viewer,systembundles,ssh";

    /** Takes Karaf's base, etc and data folders, and the SSH port or an empty word for the configured one. */
    public static void main(String[] args) {
        ServerSetup setup = new ServerSetup(Path.of(args[0]), Path.of(args[1]), Path.of(args[2]));
        try {
            setup.run(args[3]);
        } catch (LaunchException e) {
            System.err.println("datax: " + e.getMessage());
            System.exit(1);
        }
    }

    private void run(String chosenPort) throws LaunchException {
        try {
            refuseSecondServer();
            Properties shell = load("org.apache.karaf.shell.cfg");
            String host = shell.getProperty("sshHost", "").strip();
            String port = chosenPort.isEmpty() ? configuredPort(shell) : chosenPort;
            // A setting that holds a variable is left to Karaf.
            if (port.matches("\\d+") && !host.contains("$")) {
                refuseTakenPort(host, Integer.parseInt(port));
            }
            createAdmin();
            Path portFile = Files.createDirectories(data).resolve("ssh-port");
            Files.deleteIfExists(data.resolve("ssh-answered"));
            if (chosenPort.isEmpty()) {
                Files.deleteIfExists(portFile);
            } else {
                Files.writeString(portFile, chosenPort + "\n");
            }
            System.out.println("Starting DataX OSGi, with SSH on " + host + ":" + port + ". Connect with bin/client.");
        } catch (IOException e) {
            throw new LaunchException(
                    "a server must be able to write in " + base + "; start it from a copy of your own", e);
        }
    }

    /** As shipped, the setting is the chosen port, with a default. */
    private static String configuredPort(Properties shell) {
        String setting = shell.getProperty("sshPort", "").strip();
        return setting.replaceFirst("^\\$\\{org\\.apache\\.karaf\\.shell\\.sshPort:-(\\d+)}$", "$1");
    }

    private void refuseSecondServer() throws IOException, LaunchException {
        try (FileChannel lock =
                FileChannel.open(base.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new LaunchException("a server is already running from " + base
                        + ". Connect with bin/client, or start another one from another copy.");
            }
        }
    }

    private static void refuseTakenPort(String host, int port) throws LaunchException {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(host)).close();
        } catch (IOException e) {
            throw new LaunchException("SSH cannot listen on " + host + ":" + port + ": " + e.getMessage()
                    + ". Choose another port with: datax server --ssh-port N");
        }
    }

    /** The password is never in a file that others can read, not even for a moment. */
    private void createAdmin() throws IOException {
        String name = "users.properties";
        if (load(name).stringPropertyNames().stream().anyMatch(user -> !user.startsWith("_g_:"))) {
            return;
        }
        byte[] password = new byte[16];
        new SecureRandom().nextBytes(password);
        Path draft = Files.createTempFile(
                etc, name, ".tmp", PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Path users = etc.resolve(name);
        Files.write(draft, Files.readAllBytes(users));
        Files.writeString(
                draft,
                "\nadmin = " + HexFormat.of().formatHex(password) + "," + ROLES + "\n",
                StandardOpenOption.APPEND);
        Files.move(draft, users, StandardCopyOption.ATOMIC_MOVE);
    }

    private Properties load(String name) throws IOException {
        try (InputStream in = Files.newInputStream(etc.resolve(name))) {
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        }
    }
}
