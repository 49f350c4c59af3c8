package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Pipe;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that share a server share nothing else. */
class IsolationIT {
    private static final int ROUNDS = 50;

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    @Test
    void jobsAtOnceKeepTheirOwnZonesFormatsScriptsAndCounts() throws Exception {
        Path east = prepare("east", "Asia/Shanghai", ";", "-");
        Path west = prepare("west", "America/Denver", ",", "?");

        try (Running first = DATAX.server().start("source " + east.resolve("script"));
                Running second = DATAX.server().start("source " + west.resolve("script"))) {
            for (int round = 0; round < ROUNDS; round++) {
                // Neither job gets its rows before both are reading.
                Pipe other = new Pipe(west.resolve(round + ".csv"));
                new Pipe(east.resolve(round + ".csv"))
                        .feed(
                                "1;2024-03-10T12:00:00Z;a,b;-\nx;;;\n",
                                () -> other.feed("2,2024-03-10T12:00:00Z,c;d,-\nx,,,\ny,,,\n", () -> {}));
            }
            first.finish().expect(0);
            second.finish().expect(0);
        }

        assertEveryRound(east, "1|2024-03-10 20:00:00|a,b|null|east", 1);
        assertEveryRound(west, "2|2024-03-10 06:00:00|c;d|-|west", 2);
    }

    private Path prepare(String name, String zone, String delimiter, String nullFormat) throws Exception {
        Path own = Files.createDirectory(folder.resolve(name));
        Files.writeString(own.resolve("job.json"), """
                {'common': {'column': {'timeZone': '%s'}}, 'job': {
                  'setting': {'speed': {'channel': 1}, 'errorLimit': {'record': 2}}, 'content': [{
                  'reader': {'name': 'txtfilereader', 'parameter': {
                    'path': '${round}.csv', 'fieldDelimiter': '%s', 'nullFormat': '%s',
                    'column': [{'index': 0, 'type': 'long'}, {'index': 1, 'type': 'date'}, {'index': 2}, {'index': 3}]}},
                  'transformer': [{'name': 'dx_groovy', 'parameter': {
                    'code': 'record.addColumn(new StringColumn("%s")); return record'}}],
                  'writer': {'name': 'streamwriter', 'parameter': {
                    'path': '.', 'fileName': '${round}.out', 'fieldDelimiter': '|'}}}]}}
                """.formatted(zone, delimiter, nullFormat, name));
        StringBuilder script = new StringBuilder("cd " + own + "\n");
        for (int round = 0; round < ROUNDS; round++) {
            Pipe.create(own.resolve(round + ".csv"));
            script.append("datax:run -p '-Dround=%d' --report %<d.report job.json\n".formatted(round));
        }
        Files.writeString(own.resolve("script"), script);
        return own;
    }

    private static void assertEveryRound(Path own, String line, int dirty) throws IOException {
        for (int round = 0; round < ROUNDS; round++) {
            assertThat(Files.readAllLines(own.resolve(round + ".out"))).containsExactly(line);
            JsonObject report = Jobs.report(own.resolve(round + ".report"));
            assertThat(Stream.of("recordsRead", "recordsWritten", "recordsDirty")
                            .map(count -> report.get(count).getAsInt()))
                    .isEqualTo(List.of(1 + dirty, 1, dirty));
        }
    }
}
