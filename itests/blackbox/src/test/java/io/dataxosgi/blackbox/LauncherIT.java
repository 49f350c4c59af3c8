package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Bundles;
import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code bin/datax}, on plain Felix. */
class LauncherIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    private String printingJob() throws IOException {
        return Jobs.write(folder.resolve("job.json"), Jobs.rows(2, "北"), Jobs.PRINTER)
                .toString();
    }

    @ParameterizedTest
    @CsvSource({"HUP,129", "INT,130", "TERM,143"})
    void aSignalCancelsTheJobClosesItsPluginsAndWritesTheReport(String signal, int status) throws Exception {
        Jobs.endless(folder.resolve("job.json"), Jobs.files());

        try (Running run = DATAX.get()
                .bin("datax", "run", "job.json", "--report", "report.json")
                .in(folder)
                .start()) {
            Result result = run.awaitText("Progress: ").signal(signal).finish().expect(status);
            assertThat(result.err()).contains("cancelled").doesNotContain("\r", "\u001b");
        }

        assertThat(Jobs.state(folder.resolve("report.json"))).isEqualTo("KILLED");
        assertThat(folder.resolve("out"))
                .as("the writer has removed its unfinished file")
                .isEmptyDirectory();
        assertThat(DATAX.get().temporaryFolder()).isEmptyDirectory();
    }

    @Test
    void aTerminalShowsABarThatCtrlCEnds() throws Exception {
        Jobs.endless(folder.resolve("job.json"), Jobs.SINK);

        try (Running run = DATAX.get()
                .bin("datax", "run", "job.json")
                .in(folder)
                .onTerminal()
                .start()) {
            Result result = run.awaitText("\r\u001b[K[---")
                    .type("\u0003")
                    .awaitText("Log: ")
                    .finish()
                    .expect(130);
            assertThat(result.out()).contains("rows/s").doesNotContain("Progress: ");
        }
    }

    @Test
    void rowsThatNobodyReadsFailTheJob() throws Exception {
        Jobs.endless(folder.resolve("job.json"), Jobs.PRINTER);
        String datax = DATAX.get().resolve("bin/datax").toString();

        Result result = DATAX.get()
                .program("sh", "-c", "\"$0\" run job.json --report report.json | head -n 1", datax)
                .in(folder)
                .run();

        assertThat(result.out()).isEqualTo("7\tx\n");
        assertThat(result.err()).contains("standard output is closed");
        assertThat(Jobs.state(folder.resolve("report.json"))).isEqualTo("FAILED");
    }

    @Test
    void concurrentLaunchesThroughALinkLeaveNothingBehind() throws Exception {
        Installation own = new Installation(folder);
        Path link = Files.createSymbolicLink(folder.resolve("dx"), folder.relativize(own.resolve("bin/datax")));
        String job = printingJob();
        String before = listing(own);

        List<Running> runs = new ArrayList<>();
        try {
            for (int i = 0; i < 4; i++) {
                runs.add(own.program(link.toString(), "run", job).start());
            }
            for (Running run : runs) {
                assertThat(run.finish().expect(0).out()).as("only rows").isEqualTo("7\t北\n7\t北\n");
            }
        } finally {
            runs.forEach(Running::close);
        }

        assertThat(listing(own)).isEqualTo(before);
        assertThat(own.temporaryFolder()).isEmptyDirectory();
    }

    @Test
    void classesAreSharedWhereverTheInstallationIsAndADamagedArchiveIsMadeAgain() throws Exception {
        Installation own = new Installation(folder);
        Bundles.hook(own.resolve("deploy/hook.jar"));
        String before = listing(own);
        assertThat(sourceOfEngine(own, own.home())).contains("shared objects file");
        assertThat(listing(own)).isEqualTo(before);

        Path moved = Files.move(own.home(), folder.resolve("moved"));
        assertThat(sourceOfEngine(own, moved)).contains("shared objects file");

        own.program(
                        "find",
                        "cache",
                        "-name",
                        "*.jsa",
                        "-exec",
                        "chmod",
                        "u+w",
                        "{}",
                        ";",
                        "-exec",
                        "truncate",
                        "-s",
                        "1M",
                        "{}",
                        ";")
                .run()
                .expect(0);
        assertThat(sourceOfEngine(own, moved)).contains("shared objects file");
    }

    @Test
    void classesOfTheCommonDatabasesAreSharedToo() throws Exception {
        Installation own = new Installation(folder);
        Path plain = Files.move(own.home(), folder.resolve("plain"));
        prepare(own, plain);
        for (String plugin : List.of("postgresql", "mysql")) {
            own.program(
                            plain.resolve("bin/datax").toString(),
                            "-J-Xlog:class+load:file=" + plugin + ".txt",
                            "template",
                            plugin + "reader",
                            plugin + "writer")
                    .with("XDG_CACHE_HOME", folder.resolve("cache"))
                    .run()
                    .expect(0);

            assertThat(Files.readAllLines(folder.resolve(plugin + ".txt")))
                    .filteredOn(line -> line.matches(".* io.dataxosgi.plugin.\\w+.\\w+Connector source: .*"))
                    .singleElement()
                    .asString()
                    .contains("shared objects file");
        }
    }

    @Test
    void dataxPyRunsFromAFolderWithSpaces() throws Exception {
        Result result =
                new Installation(folder).bin("datax.py", printingJob()).run().expect(0);

        assertThat(result.out()).contains("7\t北\n7\t北\n");
    }

    private void prepare(Installation installation, Path home) throws Exception {
        installation
                .program(home.resolve("bin/datax").toString(), "prepare")
                .with("XDG_CACHE_HOME", folder.resolve("cache"))
                .run()
                .expect(0);
    }

    private String sourceOfEngine(Installation installation, Path home) throws Exception {
        prepare(installation, home);
        Result result = installation
                .program(
                        home.resolve("bin/datax").toString(),
                        "-J-Xlog:class+load:file=loaded.txt",
                        "run",
                        printingJob())
                .with("XDG_CACHE_HOME", folder.resolve("cache"))
                .run()
                .expect(0);
        assertThat(result.out()).isEqualTo("7\t北\n7\t北\n");
        assertThat(result.err()).containsOnlyOnce("The hook saw");
        return Files.readAllLines(folder.resolve("loaded.txt")).stream()
                .filter(line -> line.contains(" io.dataxosgi.engine.Engine source: "))
                .findFirst()
                .orElseThrow();
    }

    private static String listing(Installation installation) throws Exception {
        return installation
                .program("find", installation.home().toString(), "-printf", "%p %T@\\n")
                .run()
                .expect(0)
                .out();
    }

    @Test
    void onlyWhatTheJobNeedsIsStartedAndJunkDoesNoHarm() throws Exception {
        Installation own = new Installation(folder);
        Path deploy = own.resolve("deploy");
        Path txtfile = Files.move(deploy.resolve("datax-plugin-txtfile.jar"), folder.resolve("txtfile.jar"));
        Jars.withHeader(
                txtfile, deploy.resolve("needy.jar"), "Import-Package", imports -> imports + ",org.example.needed");
        Bundles.hook(deploy.resolve("hook.jar"));
        Bundles.litter(deploy);
        String filing = Jobs.write(folder.resolve("filing.json"), Jobs.rows(5, "x"), Jobs.files())
                .toString();

        assertThat(own.bin("datax", "run", printingJob()).run().expect(0).err())
                .contains("The hook saw 2 rows", "x.jar is not a whole jar")
                .doesNotContain("needy.jar", "leftover");
        assertThat(own.bin("datax", "run", filing).run().expect(1).err()).contains("needy.jar", "org.example.needed");
        assertThat(own.bin("datax", "plugins").run().expect(0).out())
                .contains("streamreader", "needy.jar needs the package org.example.needed")
                .doesNotContain("txtfile");

        Bundles.library(deploy.resolve("library.jar"), "org.example.needed");
        own.bin("datax", "run", filing).run().expect(0);
    }

    @ParameterizedTest
    @CsvSource({"-Xmx256m,268435456", "-Xms1200m -XX:+UseParallelGC,1258291200"})
    void javaOptsOverrideTheDefaults(String options, long heap) throws Exception {
        Result result = DATAX.get()
                .bin("datax", "--version")
                .with("JAVA_OPTS", options + " -XX:+PrintFlagsFinal")
                .run();

        assertThat(result.expect(0).out())
                .containsPattern(" MaxHeapSize += " + heap + " ")
                .contains("DataX OSGi ");
    }

    @Test
    void wordsThatOnlyLookLikeOptionsLeaveTheDefaults() throws Exception {
        Result result = DATAX.get()
                .bin("datax", "-J-Dtable=PARAMS", "-J-Dnote=-Xmx", "--version")
                .with("JAVA_OPTS", "-XX:+UseCompressedOops -XX:+DisableExplicitGC -XX:+PrintCommandLineFlags")
                .run();

        assertThat(result.expect(0).out()).contains("-XX:+UseSerialGC", "-XX:MaxNewSize=25165824");
    }

    @ParameterizedTest
    @CsvSource({
        "datax,run,1.8.0_392,Java 8",
        "datax,run,11.0.2,Java 11",
        "datax,server,25,Java 25",
        "karaf,console,25.0.1,Java 25"
    })
    void anUnsupportedJavaGetsOneLine(String script, String command, String version, String name) throws Exception {
        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + version + "\" 2020-01-01' >&2\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();

        Result result =
                DATAX.get().bin(script, command).with("JAVA_HOME", folder).run().expect(1);

        assertThat(result.text()).hasLineCount(1).contains(name + ",", "JAVA_HOME");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "nosuch",
                "server --ssh-port",
                "server --ssh-port 65536",
                "server --http-port x",
                "server extra"
            })
    void misuseHasStatus2(String line) throws Exception {
        Result result = DATAX.get()
                .bin("datax", line.isEmpty() ? new String[0] : line.split(" "))
                .run();

        assertThat(result.expect(2).err()).contains("--help");
    }
}
