package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code select} between real sources and targets. */
class SelectedColumnsTest extends Stores {

    @Test
    void rowThatSelectRejectsIsMendedInTheSourcesColumns() throws Exception {
        postgresql.execute("CREATE TABLE s (n int)", "INSERT INTO s VALUES (12)");
        TestJob job = sqlite.writing(postgresql.reading("s"), "t", "createTable", true)
                .through("select", "{'columns': ['100 % (n - 12) AS v', 'source_name() AS origin']}")
                .setting("'errorLimit': {'record': 1}");
        Path rejected = engine.run(job).report().rejectedFile().orElseThrow();
        Path mended = Files.writeString(
                folder.resolve("mended.jsonl"), Files.readString(rejected).replace("\"12\"", "\"19\""));

        engine.run(job, request -> request.withReplay(mended)).assertSucceeded();

        assertThat(sqlite.query("SELECT v, origin FROM t")).containsExactly("2|s");
    }

    @Test
    void eachRowKnowsItsFileAlsoWhenItIsReplayed() throws Exception {
        Path first = Files.writeString(folder.resolve("a.csv"), "1\n0\n");
        Path second = Files.writeString(folder.resolve("b.csv"), "2\n");
        Map<String, Object> reader = Map.of(
                "path",
                folder.resolve("?.csv").toString(),
                "column",
                List.of(Map.of("index", 0, "name", "n", "type", "long")));
        TestJob job = sqlite.writing(TestJob.from("txtfilereader", TestEngine.json(reader)), "t", "createTable", true)
                .through("select", "{'columns': ['n', '7 % n AS rest', 'source_name() AS file']}")
                .setting("'errorLimit': {'record': 1}");
        Path rejected = engine.run(job).report().rejectedFile().orElseThrow();
        Path mended = Files.writeString(
                folder.resolve("mended.jsonl"), Files.readString(rejected).replace("[\"0\"]", "[\"3\"]"));

        engine.run(job, request -> request.withReplay(mended)).assertSucceeded();

        assertThat(sqlite.query("SELECT n, file FROM t ORDER BY n"))
                .containsExactly("1|" + first, "2|" + second, "3|" + first);
    }
}
