package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Pipe;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/plugins.md with a copy of {@code examples/plugin}. */
class ExamplePluginIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path project;

    @AfterEach
    void undeploy() throws IOException {
        Files.deleteIfExists(deployed());
        DATAX.server().awaitPlugins(plugins -> assertThat(plugins).doesNotContain("linereader"));
    }

    @Test
    void itIsBuiltDroppedInRunAndUpgradedUnderAJob() throws Exception {
        Server server = DATAX.server();
        DATAX.get()
                .program("cp", "-R", System.getProperty("examples") + "/plugin/.", project.toString())
                .run()
                .expect(0);
        buildAndDeploy("1.0.0");
        Host.KARAF.execute(DATAX, project, "run", "write.json").expect(0);
        for (Host host : Host.values()) {
            assertThat(host.execute(DATAX, project, "run", "read.json")
                            .expect(0)
                            .out())
                    .contains("Ada Lovelace\t************9876\n".repeat(3));
        }

        // The pipe is the first task, so the one for the file starts after the upgrade.
        Pipe pipe = Pipe.create(project.resolve("out/0"));
        try (Running early = server.start("cd " + project + "; datax:run --report early.json read.json")) {
            pipe.feed("Grace,123456\n", () -> {
                edit("pom.xml", "<version>1.0.0</version>", "<version>1.1.0</version>");
                edit("src/main/java/com/example/datax/Mask.java", "\"*\"", "\"#\"");
                buildAndDeploy("1.1.0");
            });
            assertThat(early.finish().expect(0).out())
                    .contains("Grace\t**3456\n", "Ada Lovelace\t************9876\n".repeat(3));
        }
        Files.delete(pipe.file());
        Result late = Host.KARAF.execute(DATAX, project, "run", "--report", "late.json", "read.json");

        assertThat(late.expect(0).out()).contains("Ada Lovelace\t############9876\n".repeat(3));
        assertThat(Jobs.versionThatRan(project.resolve("early.json"), "mask")).isEqualTo("1.0.0");
        assertThat(Jobs.versionThatRan(project.resolve("late.json"), "mask")).isEqualTo("1.1.0");
    }

    private void buildAndDeploy(String version) throws Exception {
        // Not a Launch: Maven keeps this build's environment, which may say how to reach its repositories.
        ProcessBuilder maven = new ProcessBuilder(
                        System.getProperty("maven.home") + "/bin/mvn",
                        "-B",
                        "-q",
                        "-Dmaven.repo.local=" + System.getProperty("local.repository"),
                        "-Ddatax.home=" + DATAX.get().home(),
                        "package")
                .directory(project.toFile());
        maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        try (Running build = new Running(maven, project)) {
            build.finish().expect(0);
        }
        Files.copy(project.resolve("target/example-plugin.jar"), deployed(), StandardCopyOption.REPLACE_EXISTING);
        DATAX.server().awaitPlugins("mask +transformer +" + version + " +active");
    }

    private void edit(String file, String before, String after) throws IOException {
        Path path = project.resolve(file);
        Files.writeString(path, Files.readString(path).replace(before, after));
    }

    private static Path deployed() {
        return DATAX.get().resolve("deploy/example-plugin.jar");
    }
}
