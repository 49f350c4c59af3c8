package io.dataxosgi.itests.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.engine.Engine;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.plugin.sqlite.SqliteReader;
import io.dataxosgi.plugin.sqlite.SqliteWriter;
import io.dataxosgi.plugin.txtfile.TxtFileWriter;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each sample is a working folder as the release left it, after {@code kill -9} or a success, with its databases dumped.
 * The source has the ids 1 to 60, and the target refuses 2. Never rewrite a sample: a new release gets its own.
 */
class StoredStateIT {

    private static final JobRequest JOB = JobRequest.at("job.json").withVariables(Map.of("rate", "0"));

    @TempDir
    Path folder;

    @Test
    void killedAtomicLoadIsDoneAgainAndLeavesNoStagingTable() throws Exception {
        open("atomic").run(JOB).assertSucceeded();

        assertThat(targetIds()).isEqualTo(idsBut2(60));
        assertThat(numbers("SELECT 1 FROM sqlite_master WHERE name LIKE 'datax_stage%'"))
                .isEmpty();
    }

    @Test
    void killedLoadIsContinuedFromItsJournalAndLedger() throws Exception {
        TestRun run = open("resumable").run(JOB).assertSucceeded();

        assertThat(run.report().resumes()).isPresent();
        assertThat(targetIds()).isEqualTo(idsBut2(60));
        assertThat(run.totals().recordsRead()).isEqualTo(60);
        assertThat(run.totals().recordsWritten()).isEqualTo(59);
        assertThat(run.report().rejectedFile().orElseThrow()).content().hasLineCount(1);
    }

    @Test
    void killedLoadOfAFileIsContinuedFromItsCheckpoint() throws Exception {
        TestRun run = open("to-file").run(JOB).assertSucceeded();

        assertThat(run.report().resumes()).isPresent();
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files.toList())
                    .flatMap(Files::readAllLines)
                    .map(line -> Integer.valueOf(line.split(",")[0]))
                    .isEqualTo(IntStream.rangeClosed(1, 60).boxed().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"incremental-id", "incremental-time"})
    void incrementalJobGoesOnFromItsWatermark(String sample) throws Exception {
        TestEngine engine = open(sample);
        execute("source", "INSERT INTO orders VALUES (61, '2026-05-01 08:30:00'), (62, '2026-05-01 09:00:00')");

        assertThat(engine.run(JOB).assertSucceeded().totals().recordsWritten()).isEqualTo(2);
        assertThat(targetIds()).isEqualTo(idsBut2(62));
    }

    @Test
    void rejectedRowIsMendedAndReplayed() throws Exception {
        TestEngine engine = open("incremental-id");
        Path mended = folder.resolve("mended.jsonl");
        try (Stream<Path> files = Files.list(folder.resolve(".datax/rejected"))) {
            Files.writeString(
                    mended, Files.readString(files.findFirst().orElseThrow()).replace("[\"2\",", "[\"61\","));
        }

        engine.run(JOB.withReplay(mended)).assertSucceeded();

        assertThat(targetIds()).isEqualTo(idsBut2(61));
    }

    @Test
    void historyShowsARunThatSucceeded() throws Exception {
        RunStatus run = onlyRun("incremental-id");

        assertThat(run.state()).isEqualTo(RunState.SUCCEEDED);
        assertThat(run.figures().recordsWritten()).isEqualTo(59);
        assertThat(run.figures().parts().get(0).parts().get(0).recordsDirty()).isEqualTo(1);
        assertThat(run.plugins()).containsKeys("sqlitereader", "sqlitewriter");
        assertThat(run.toJson(true)).contains("constraint violated");
    }

    @Test
    void historyShowsARunThatWasKilled() throws Exception {
        RunStatus run = onlyRun("resumable");

        assertThat(run.state()).isEqualTo(RunState.FAILED);
        assertThat(run.error().orElseThrow()).contains("kill -9");
    }

    private RunStatus onlyRun(String sample) throws Exception {
        try (Engine engine = open(sample).open()) {
            List<RunStatus> runs = engine.runs(EnumSet.allOf(RunState.class), Optional.empty(), 9);
            assertThat(runs).hasSize(1);
            return runs.get(0);
        }
    }

    private TestEngine open(String name) throws Exception {
        Path sample = Path.of(getClass().getResource("/cd2139a/" + name).toURI());
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(sample.relativize(file)));
            }
        }
        execute("source", Files.readString(sample.resolveSibling("source.sql")));
        execute("target", Files.readString(sample.resolve("target.sql")));
        return new TestEngine(folder)
                .with("sqlitereader", new SqliteReader())
                .with("sqlitewriter", new SqliteWriter())
                .with("file", new LocalStore())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("txtfilewriter", new TxtFileWriter())
                .withStateFrom(sample.resolve("state"));
    }

    private static List<Integer> idsBut2(int last) {
        return IntStream.rangeClosed(1, last).filter(id -> id != 2).boxed().toList();
    }

    private Connection connect(String database) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(database + ".db"));
    }

    private void execute(String database, String script) throws SQLException {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    private List<Integer> targetIds() throws SQLException {
        return numbers("SELECT id FROM orders ORDER BY id");
    }

    private List<Integer> numbers(String query) throws SQLException {
        List<Integer> ids = new ArrayList<>();
        try (Connection connection = connect("target");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                ids.add(rows.getInt(1));
            }
        }
        return ids;
    }
}
