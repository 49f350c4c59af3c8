package io.dataxosgi.store.ftp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FtpsTest extends ServerSuite {
    @Override
    String protocol() {
        return "ftps";
    }

    @Test
    void serverThatIsNotTrustedOrHasAnotherNameGetsNoPassword() {
        List<String> commands = new CopyOnWriteArrayList<>();
        servers.beforeFtpCommand(request -> commands.add(request.getCommand()));

        for (String keys : List.of(
                from("in").replaceFirst("'caFile': '[^']*',", ""), from("in").replace("127.0.0.1", "localhost"))) {
            assertThat(engine.read("ftpreader", "{" + keys + "}").error()).contains("cannot agree on TLS");
        }

        assertThat(commands).containsOnly("AUTH");
    }
}
