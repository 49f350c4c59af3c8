package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands behave alike in both hosts. */
class CommandsIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aRunPrintsItsRowsAndSummaryAndWritesItsReport(Host host) throws Exception {
        Jobs.write(folder.resolve("任务 1.json"), Jobs.rows(3, "${a}|${b}"), Jobs.PRINTER);

        Result result = host.execute(
                        DATAX, folder, "run", "-p", "-Da='北风 🌬' -Db=$(id);x", "任务 1.json", "--report", "报告.json")
                .expect(0);

        assertThat(result.out()).contains("7\t北风 🌬|$(id);x\n".repeat(3));
        assertThat(result.text())
                .contains("Job succeeded", "rows/s", "for writers", "CPU", "GC")
                .containsPattern("Read +3 rows")
                .containsPattern("Written +3 rows")
                .doesNotContain("\u001b", "SLF4J", "Phase");
        JsonObject report = Jobs.report(folder.resolve("报告.json"));
        assertThat(report.get("state").getAsString()).isEqualTo("SUCCEEDED");
        assertThat(report.get("recordsWritten").getAsLong()).isEqualTo(3);
        assertThat(report.getAsJsonObject("plugins").keySet())
                .containsExactlyInAnyOrder("streamreader", "streamwriter");
    }

    @ParameterizedTest
    @EnumSource
    void theSummaryHasTheTraceAndTheWarnings(Host host) throws Exception {
        Jobs.write(
                folder.resolve("job.json"),
                "{\"container\": {\"trace\": {\"enable\": true}}}",
                2,
                Jobs.rows(5, "${a}"),
                Jobs.SINK.replace("}}", ", \"prnt\": 1}}"));

        Result result = host.execute(DATAX, folder, "run", "job.json", "-p-Da=1", "--mode=local")
                .expect(0);

        assertThat(result.out().substring(result.out().indexOf("Job succeeded")))
                .containsPattern("Written +10 rows")
                .contains("Phase split")
                .containsPattern("Warning: .*prnt")
                .doesNotContain("${a}");
    }

    @ParameterizedTest
    @EnumSource
    void aCheckWritesNothingAndOfflineLooksAtNoSource(Host host) throws Exception {
        Jobs.write(folder.resolve("job.json"), """
                {"name": "txtfilereader", "parameter": {"path": "in.csv", "column": ["*"]}}""", Jobs.files());

        assertThat(host.execute(DATAX, folder, "check", "--offline", "job.json")
                        .expect(0)
                        .out())
                .contains("Check passed");
        assertThat(host.execute(DATAX, folder, "check", "job.json").expect(1).text())
                .contains("in.csv");
        Files.writeString(folder.resolve("in.csv"), "a,b\n");
        host.execute(DATAX, folder, "check", "job.json").expect(0);

        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource
    void pluginsListsThemAllAndDescribesOne(Host host) throws Exception {
        assertThat(host.execute(DATAX, folder, "plugins").expect(0).out())
                .containsPattern("streamreader +reader +\\d\\S+ +active +0")
                .containsPattern("txtfilewriter +writer")
                .contains("sqlitewriter", "postgresqlreader", "mysqlwriter")
                .containsPattern("dx_substr +transformer");
        assertThat(host.execute(DATAX, folder, "plugins", "streamreader")
                        .expect(0)
                        .out())
                .containsPattern("sliceRecordCount \\(integer; required")
                .contains("column[].type");
        assertThat(host.execute(DATAX, folder, "plugins", "nosuch").expect(1).text())
                .contains("nosuch", "streamreader");
    }

    @ParameterizedTest
    @EnumSource
    void misuseHasStatus2AndPointsToTheHelp(Host host) throws Exception {
        assertThat(host.execute(DATAX, folder, "run").expect(2).text()).contains("JOB", "run --help");
        assertThat(host.execute(DATAX, folder, "run", "job.json", "-Dpassword=secret")
                        .expect(2)
                        .text())
                .contains("unknown option -Dpassword")
                .doesNotContain("secret");
        assertThat(host.execute(DATAX, folder, "run", "--help").expect(0).out())
                .contains("--params", "--report", "--mode");
    }

    @ParameterizedTest
    @EnumSource
    void aReportThatCannotBeWrittenIsFoundBeforeTheJobStarts(Host host) throws Exception {
        Path job = Jobs.write(folder.resolve("job.json"), Jobs.rows(1, "x"), Jobs.files());

        assertThat(host.execute(DATAX, folder, "run", "job.json", "--report", "no/report.json")
                        .expect(2)
                        .text())
                .contains(folder.resolve("no/report.json").toString(), "folder does not exist");
        host.execute(DATAX, folder, "run", "job.json", "--report", "./job.json").expect(2);

        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(job).isNotEmptyFile();
    }
}
