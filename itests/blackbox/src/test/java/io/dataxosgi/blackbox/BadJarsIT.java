package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Bundles;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class BadJarsIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    private final Path deploy = DATAX.get().resolve("deploy");

    @AfterEach
    void tidy() throws IOException {
        for (String name : List.of("broken.jar", "x.jar", "._leftover", "empty")) {
            Files.deleteIfExists(deploy.resolve(name));
        }
        DATAX.server().awaitPlugins(plugins -> assertThat(plugins).doesNotContain("Not in service"));
    }

    @Test
    void junkAndANewerPluginThatFailsWhenCalledStopNoJobInEitherHost(@TempDir Path folder) throws Exception {
        Jobs.write(folder.resolve("job.json"), Jobs.rows(1, "x"), Jobs.PRINTER);
        Files.writeString(deploy.resolve("._leftover"), "left by a copying tool");
        Files.createDirectory(deploy.resolve("empty"));
        Files.writeString(deploy.resolve("x.jar"), "not a jar");
        Bundles.brokenReader(deploy.resolve("broken.jar"));
        DATAX.server().awaitPlugins("(?s)broken.jar has a plugin.*x.jar is not a whole jar");

        for (Host host : Host.values()) {
            assertThat(host.execute(DATAX, folder, "run", "job.json").expect(0).out())
                    .contains("7\tx");
            assertThat(host.execute(DATAX, folder, "plugins").expect(0).out())
                    .contains(
                            "broken.jar has a plugin, streamreader, that cannot describe itself", "org/example/Library")
                    .doesNotContain("99.0.0", "leftover");
        }
    }
}
