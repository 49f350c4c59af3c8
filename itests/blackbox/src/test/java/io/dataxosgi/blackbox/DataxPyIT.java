package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Launch;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code bin/datax.py}, called as schedulers call it. */
class DataxPyIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    /** Debian has no Python 2, so pyenv's counts as well. */
    private Launch python(String version, String... arguments) throws Exception {
        String search = "ls -d /usr/bin/$0 /usr/local/bin/$0 \"$1\"/.pyenv/versions/*/bin/$0";
        Optional<String> python = DATAX.get()
                .program("sh", "-c", search, version, System.getProperty("user.home"))
                .run()
                .out()
                .lines()
                .findFirst();
        assumeTrue(python.isPresent(), version + " is not installed");
        Stream<String> script = Stream.of(DATAX.get().resolve("bin/datax.py").toString());
        return DATAX.get()
                .program(
                        python.get(),
                        Stream.concat(script, Stream.of(arguments)).toArray(String[]::new))
                .in(folder);
    }

    @BeforeEach
    void writeJob() throws IOException {
        Jobs.write(folder.resolve("my 任务.json"), Jobs.rows(2, "${a}|${b}"), Jobs.PRINTER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"python2.7", "python3"})
    void dolphinSchedulerGetsTheProgressLineAndTheSummaryOfDataX(String version) throws Exception {
        Result result = python(
                        version,
                        "--jvm=-Xms1G -Xmx1G -XX:MaxPermSize=256m -XX:+UseConcMarkSweepGC -Da=lost -Db=jvm",
                        "-p",
                        "-Da='北 风'",
                        "--jobid",
                        "12",
                        "my 任务.json")
                .run()
                .expect(0);

        assertThat(result.err()).isEmpty();
        assertThat(result.out())
                .startsWith("\nDataX (DATAX-OPENSOURCE-3.0)")
                .contains("7\t北 风|jvm\n", "time zone GMT+08:00", "DataX jobId [12] completed successfully.")
                .containsPattern("\n[-\\d]{10} [:\\d]{8}\\.\\d{3} \\[job-12] INFO  StandAloneJobContainerCommunicator"
                        + " - Total 2 records, \\d+ bytes \\| Speed .* \\| Percentage 100.00%\n")
                .containsPattern("""
                        INFO  JobContainer -\\x20
                        任务启动时刻 {20}: [-\\d]{10} [:\\d]{8}
                        任务结束时刻 {20}: [-\\d]{10} [:\\d]{8}
                        任务总计耗时 {20}: [ \\d]{18}s
                        任务平均流量 {20}: [ \\d]{16}B/s
                        记录写入速度 {20}: [ \\d]{14}rec/s
                        读出记录总数 {20}: {19}2
                        读写失败总数 {20}: {19}0

                        $""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    python2.7 | -p"-Da=1" "-Db=2"
                    python3   | -j"-Xms64m" "-Xmx64m"" "-p"-Da=1" "-Db=2"
                    python3   | --params=-Da=0 -Da=1 -Db=2
                    """)
    void allOptionsMayArriveInOneArgument(String version, String options) throws Exception {
        assertThat(python(version, options, "my 任务.json").run().expect(0).out()).contains("7\t1|2\n");
    }

    @Test
    void theLogLevelHidesWhatIsBelowIt() throws Exception {
        Files.writeString(
                folder.resolve("stray.json"),
                Files.readString(folder.resolve("my 任务.json")).replaceFirst("\\{", "{\"stray\": 1, "));
        assertThat(python("python3", "--loglevel", "warn", "-p", "-Da=1 -Db=2", "stray.json")
                        .run()
                        .expect(0)
                        .out())
                .contains("] WARN  ")
                .doesNotContain("INFO");
    }

    @ParameterizedTest
    @ValueSource(strings = {"python2.7", "python3"})
    void theExitStatusesAreThoseOfDataX(String version) throws Exception {
        assertThat(python(version).run().expect(255).out()).contains("Usage");
        python(version, "--nosuch", "job.json").run().expect(2);
        assertThat(python(version, "gone.json").run().expect(1).out())
                .contains("经DataX智能分析,该任务最可能的错误原因是:\n" + folder.resolve("gone.json"))
                .doesNotContain("任务启动时刻");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalToTheLauncherEndsTheJobWith143(String signal) throws Exception {
        Jobs.endless(folder.resolve("job.json"), """
                {"name": "sqlitewriter", "parameter": {"column": ["n", "t"], "preSql": ["create table rows (n int, t text)"],
                  "connection": [{"jdbcUrl": "jdbc:sqlite:out.db", "table": ["rows"]}]}}""");

        try (Running run =
                python("python3", "--report", "report.json", "job.json").start()) {
            run.awaitText("Percentage 0.00%").signal(signal).finish().expect(143);
        }

        assertThat(Jobs.state(folder.resolve("report.json"))).isEqualTo("KILLED");
        assertThat(DATAX.get().temporaryFolder()).isEmptyDirectory();
    }
}
