package io.dataxosgi.store.ftp;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.spi.JobException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/**
 * The key that each server showed first, in a file of OpenSSH's format. As under its {@code accept-new}, a server
 * with a key there is refused any other, also one of another type.
 *
 * @param server as such a file names it
 */
record RememberedKeys(Path file, String server) {
    static RememberedKeys of(Path file, String host, int port) {
        String name = host.toLowerCase(Locale.ROOT);
        return new RememberedKeys(file, port == 22 ? name : "[" + name + "]:" + port);
    }

    /** Gives the keys to a client, and returns whether the server has one. */
    boolean load(JSch client) {
        try {
            client.setKnownHosts(new ByteArrayInputStream(Files.readAllBytes(file)));
            return client.getHostKeyRepository().getHostKey(server, null).length > 0;
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException | JSchException e) {
            throw new JobException(
                    "cannot read the keys of SFTP servers in " + file + " (" + e.getMessage()
                            + "); mend the file, or set knownHosts",
                    e);
        }
    }

    /** One appended line stays whole beside those of other processes. */
    void remember(HostKey key) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, server + " " + key.getType() + " " + key.getKey() + "\n", CREATE, APPEND, DSYNC);
        } catch (IOException e) {
            throw new JobException(
                    "cannot remember the SFTP server's key: " + FileFaults.describe(e) + "; or set knownHosts", e);
        }
    }

    String advice() {
        return "the server's key is not the one that it showed first, so it was sent no password. Someone may be posing as"
                + " it. If its owner confirms the new key, run: ssh-keygen -R '" + server + "' -f '" + file + "'";
    }
}
