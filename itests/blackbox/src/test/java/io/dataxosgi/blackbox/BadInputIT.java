package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Refusal;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bad input ends with one message that names the place, the cause and the way out, and the target is untouched. */
class BadInputIT {
    private static final String READER = """
            {"name": "txtfilereader", "parameter": {"path": "in.csv", "column": ["*"]}}""";

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    private Path job;
    private Path earlierOutput;

    @BeforeEach
    void fillSourceAndTarget() throws IOException {
        job = folder.resolve("job.json");
        Files.writeString(folder.resolve("in.csv"), "new\n");
        earlierOutput =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("rows_1"), "old\n");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingJobFileIsNamedByItsAbsolutePath(Host host) throws Exception {
        assertThat(refusal(host)).contains(job.toString(), "no such file", "check the path");
    }

    @ParameterizedTest
    @EnumSource
    void aMalformedJobFileIsNamedWithTheLine(Host host) throws Exception {
        Jobs.write(job, READER.replace("\"column\":", "\"column\""), Jobs.files());

        assertThat(refusal(host)).contains("job.json:2", "expected");
    }

    @ParameterizedTest
    @EnumSource
    void anUnknownPluginIsNamedWithTheOneMeant(Host host) throws Exception {
        Jobs.write(job, READER.replace("txtfilereader", "textfilereader"), Jobs.files());

        assertThat(refusal(host)).contains("job.json:2", "textfilereader", "txtfilereader");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingParameterIsNamedWithItsPlace(Host host) throws Exception {
        Jobs.write(job, READER.replace("\"path\": \"in.csv\", ", ""), Jobs.files());

        assertThat(refusal(host)).contains("job.json:2", "reader.parameter", "path");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingSourceIsNamedByItsAbsolutePath(Host host) throws Exception {
        Jobs.write(job, READER.replace("in.csv", "gone.csv"), Jobs.files());

        assertThat(refusal(host))
                .contains("job.json:2", folder.resolve("gone.csv").toString());
    }

    private String refusal(Host host) throws Exception {
        String error = Refusal.of(host, DATAX, folder);
        assertThat(earlierOutput).hasContent("old");
        return error;
    }
}
