package io.dataxosgi.store.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.KeyPair;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import io.dataxosgi.testkit.server.FaultProxy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SftpTest extends ServerSuite {
    @Override
    String protocol() {
        return "sftp";
    }

    private String newKey(String file) throws Exception {
        KeyPair pair = KeyPair.genKeyPair(new JSch(), KeyPair.ECDSA, 521);
        pair.writePrivateKey(work.resolve(file).toString(), "key-phrase-1".getBytes(UTF_8));
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        pair.writePublicKey(line, "test");
        return line.toString(UTF_8);
    }

    @Test
    void keyLogsInWithItsPassphrase() throws Exception {
        save("keyed.csv", "1\n");
        servers.authorize(newKey("id"));
        newKey("other");
        String start = "{" + servers.address("sftp") + ", 'path': '/keyed.csv', ";

        assertThat(engine.read("ftpreader", start + "'keyPath': 'id', 'keyPass': 'key-phrase-1'}")
                        .assertSucceeded()
                        .rows())
                .hasSize(1);
        assertThat(engine.read("ftpreader", start + "'keyPath': 'id'}").error()).contains("keyPass", "passphrase");
        assertThat(engine.read("ftpreader", start + "'keyPath': 'other', 'keyPass': 'key-phrase-1'}")
                        .error())
                .contains("refuses the login");
    }

    @Test
    void serverMustHaveTheKnownKey() throws Exception {
        save("known.csv", "1\n");
        String parameter = "{" + from("known.csv") + ", 'knownHosts': 'hosts'}";

        Files.writeString(work.resolve("hosts"), servers.knownHost());
        assertThat(engine.read("ftpreader", parameter)
                        .assertSucceeded()
                        .report()
                        .warnings())
                .isEmpty();

        for (String hosts : List.of("", "[127.0.0.1]:" + servers.port("sftp") + " " + newKey("id"))) {
            Files.writeString(work.resolve("hosts"), hosts);
            assertThat(engine.read("ftpreader", parameter).error()).contains("knownHosts", "not the one in this file");
        }
    }

    @Test
    void serverWhoseKeyHasChangedIsSentNoPassword() throws Exception {
        save("first.csv", "1\n");
        read("first.csv").assertSucceeded();
        Path remembered = work.resolve(".datax/plugins/known_hosts");
        assertThat(remembered).hasContent(servers.knownHost());
        int passwords = servers.passwords();

        servers.changeHostKey("EC", 521);
        assertThat(read("first.csv").error()).contains("not the one that it showed first", "ssh-keygen -R");
        servers.changeHostKey("EC", 256);
        assertThat(engine.write("ftpwriter", "{" + to("out") + ", 'writeMode': 'append'}", List.of())
                        .error())
                .contains("not the one that it showed first");

        assertThat(servers.passwords()).isEqualTo(passwords);
        Files.delete(remembered);
        read("first.csv").assertSucceeded();
    }

    @Test
    void connectionThatIsCutAmidRowsFailsTheJob() throws IOException {
        save("long.csv", "1234567890\n".repeat(400_000));
        try (FaultProxy proxy = new FaultProxy(servers.port("sftp"))) {
            Tripwire tripwire = new Tripwire();
            tripwire.at(10, proxy::reset);
            String parameter = from("long.csv").replace("'port': " + servers.port("sftp"), "'port': " + proxy.port());

            TestRun run = engine.with("tripwire", tripwire)
                    .run(TestJob.from("ftpreader", "{" + parameter + "}")
                            .through("tripwire", "{}")
                            .setting("'retries': 0"));

            assertThat(run.error()).contains("long.csv: the transfer was cut");
        }
    }
}
