package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.testkit.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Upgrades that involve a whole process. */
class UpgradeIT {
    @TempDir
    Path folder;

    private Installation installation;
    private Path stream;

    @BeforeEach
    void install() throws Exception {
        installation = new Installation(folder);
        stream = installation.resolve("deploy/datax-plugin-stream.jar");
    }

    @Test
    void overwritingAJarDoesNoHarmToAJobOnFelix() throws Exception {
        Path pipe = folder.resolve("pipe");
        installation.program("mkfifo", pipe.toString()).run().expect(0);
        Path job = Jobs.write(
                folder.resolve("job.json"), "{'name': 'txtfilereader', 'parameter': {'path': 'pipe'}}", Jobs.PRINTER);

        try (Running run = installation.bin("datax", "run", job.toString()).start()) {
            run.awaitText("1 task on 1 channel");
            Files.writeString(stream, "gone");
            Files.writeString(installation.resolve("deploy/datax-plugin-txtfile.jar"), "gone");
            Files.writeString(pipe, "late,row\n");

            assertThat(run.finish().expect(0).out()).contains("late\trow");
        }
    }

    @Test
    void serverThatIsKilledInMidUpgradeComesBackWithTheFolderOrTheLastGoodCopy() throws Exception {
        Path txtfile = installation.resolve("deploy/datax-plugin-txtfile.jar");
        Path hollow = Jars.withHeader(
                Jars.withVersion(stream, folder.resolve("v3"), "3.0.0"),
                folder.resolve("hollow"),
                "Service-Component",
                all -> "none*.xml");
        Path endless = Jobs.endless(folder.resolve("job.json"), Jobs.SINK);

        try (Server killed = new Server(installation);
                Running client =
                        installation.bin("client", "datax:run " + endless).start()) {
            client.awaitText("Progress: ");
            replace(stream, Jars.withVersion(stream, folder.resolve("v2"), "2.0.0"));
            killed.awaitPlugins("streamreader +reader +2.0.0 +active");
            replace(stream, hollow);
            // The cache now has a retiring copy, a good one, and one on trial.
            killed.awaitPlugins("(?s)retiring.*does not register streamreader");
            replace(txtfile, Jars.withVersion(txtfile, folder.resolve("v4"), "4.0.0"));
            killed.process().signal("KILL");
        }

        try (Server restarted = new Server(installation)) {
            assertThat(restarted.shell("datax:plugins").expect(0).out())
                    .containsPattern("streamreader +reader +2.0.0 +active")
                    .containsPattern("txtfilereader +reader +4.0.0 +active")
                    .contains("does not register streamreader")
                    .doesNotContain("standby");
        }
    }

    private static void replace(Path jar, Path content) throws IOException {
        Files.move(content, jar, StandardCopyOption.REPLACE_EXISTING);
    }
}
