package io.dataxosgi.blackbox.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;

/** What every failure has in common. */
public final class Refusal {
    private Refusal() {}

    /** Runs {@code job.json}, which must fail with one plain error, a log file and a report. Gives the error. */
    public static String of(Host host, SharedInstallation datax, Path folder) throws Exception {
        String text = host.execute(datax, folder, "run", "job.json", "--report", "report.json")
                .expect(1)
                .text();

        JsonObject report = Jobs.report(folder.resolve("report.json"));
        String error = report.get("error").getAsString();
        String log = report.get("logFile").getAsString();
        assertThat(report.get("state").getAsString()).isEqualTo("FAILED");
        assertThat(text).containsOnlyOnce("Error").contains("Error: " + error, "Log: " + log);
        assertThat(text).doesNotContain("\tat ", "Exception", "\u001b");
        assertThat(Path.of(log)).isNotEmptyFile();
        return error;
    }
}
