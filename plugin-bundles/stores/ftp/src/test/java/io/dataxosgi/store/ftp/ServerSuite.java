package io.dataxosgi.store.ftp;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.kit.file.CsvStoreContract;
import io.dataxosgi.plugin.file.AnyFileReader;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What holds over both protocols. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerSuite implements CsvStoreContract {
    Path root;
    Path work;
    FileServers servers;
    TestEngine engine;

    abstract String protocol();

    @BeforeAll
    void startServers(@TempDir Path served) throws Exception {
        root = served;
        servers = new FileServers(root);
    }

    @AfterAll
    void stopServers() throws IOException {
        servers.close();
    }

    @BeforeEach
    void startEngine(@TempDir Path folder) {
        work = folder;
        engine = new TestEngine(work)
                .with("ftp", new FtpStore.Ftp())
                .with("ftps", new FtpStore.Ftps())
                .with("sftp", new FtpStore.Sftp())
                .with("file", new LocalStore())
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("jsonl", new JsonFormat.Lines())
                .with("ftpreader", new FtpReader())
                .with("ftpwriter", new FtpWriter());
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public String connector() {
        return "ftp";
    }

    @Override
    public String from(String folder) {
        return servers.login(protocol()) + ", 'path': '/" + folder + "'";
    }

    @Override
    public String to(String folder) {
        return from(folder) + ", 'fileName': 'part', 'fileFormat': 'csv', 'suffix': '.csv'";
    }

    @Override
    public List<String> names(String folder) throws IOException {
        return CsvStoreContract.namesIn(root.resolve(folder));
    }

    /** The servers' own pools of threads grow in this JVM too. */
    @Override
    public long openResources() {
        return servers.sessions()
                + Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith("Connect thread"))
                        .count();
    }

    Path save(String name, String content) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), content);
    }

    TestRun read(String path) {
        return engine.read("ftpreader", "{" + from(path) + "}");
    }

    @Test
    void wildcardStaysWithinANameAndAFolderIsReadWithAllBelowIt() throws IOException {
        for (String name : List.of("a.csv", "北 b [1].csv", ".upload.csv", "c.txt", "sub/d.csv")) {
            save("tree/" + name, name);
        }
        assertThat(read("tree/*.csv").assertSucceeded().rows())
                .containsExactlyInAnyOrder(row("a.csv"), row("北 b [1].csv"));
        assertThat(read("tree/s?b/*").rows()).containsExactly(row("sub/d.csv"));
        assertThat(read("tree/").rows()).hasSize(5);
        assertThat(read("tree/absent.csv").error()).contains("/tree/absent.csv: no such file");
        assertThat(read("tree/*.tsv").error()).contains("no file is in or matches");
        assertThat(engine.read("ftpreader", "{" + from("tree") + ", 'maxTraversalLevel': 0}")
                        .error())
                .contains("maxTraversalLevel");
    }

    @Test
    void compressedJsonTravelsByteForByteIntoNewFolders() throws IOException {
        Random random = new Random(1);
        List<List<Object>> rows =
                Stream.generate(() -> row(random.nextLong())).limit(20_000).toList();
        String format = from("deep/er/est") + ", 'fileFormat': 'jsonl', 'compress': 'gzip'";

        engine.write(
                        "ftpwriter",
                        "{" + format + ", 'fileName': 'n', 'suffix': '.gz', 'header': ['n'], 'writeMode': 'append'}",
                        rows)
                .assertSucceeded();

        assertThat(names("deep/er/est")).singleElement().asString().matches("n__[0-9a-f_]{36}\\.gz");
        assertThat(engine.read("ftpreader", "{" + format + ", 'column': ['n']}")
                        .assertSucceeded()
                        .rows())
                .isEqualTo(rows);
    }

    @Test
    void incrementalFileThatGrowsGivesOnlyItsNewRows() throws IOException {
        TestJob job = TestJob.from("ftpreader", "{" + from("feed.csv") + ", 'incremental': true}")
                .to("ftpwriter", "{" + to("fed") + ", 'writeMode': 'append', 'naming': 'numbered'}")
                .setting("'guarantee': 'atomic'");
        save("feed.csv", "1\n");
        engine.run(job).assertSucceeded();
        save("feed.csv", "1\n2\n3");
        engine.run(job).assertSucceeded();

        assertThat(root.resolve("fed/part_1.csv")).hasContent("2");
        save("feed.csv", "9\n2\n3\n");
        assertThat(engine.run(job).error()).contains("was rewritten");
    }

    @Test
    void wrongPasswordFailsAtOnceAndIsNotShown() {
        TestRun run = engine.read(
                "ftpreader", "{" + servers.address(protocol()) + ", 'password': 'wrong-guess-1', 'path': '/'}");
        assertThat(run.error()).contains("refuses the login");
        assertThat(run.logText()).doesNotContain("wrong-guess-1");
    }

    @Test
    void copyWritesPartitionsAndReplacesThem() throws IOException {
        String lake =
                protocol() + "://etl:" + FileServers.PASSWORD + "@127.0.0.1:" + servers.port(protocol()) + "/lake/";
        String trust = servers.certificate().toString();
        for (String row : List.of("1,a", "2,b")) {
            Files.writeString(work.resolve("in.csv"), "id,k\n" + row + "\n");
            TestRun run = engine.copy(
                    "in.csv", lake, Map.of("partition-by", "k", "writer.caFile", trust), Endpoint.Existing.REPLACE);
            assertThat(run.assertSucceeded().logText()).doesNotContain(FileServers.PASSWORD);
        }

        engine.copy(lake, "out.csv", Map.of("reader.caFile", trust), Endpoint.Existing.REFUSE)
                .assertSucceeded();

        assertThat(work.resolve("out.csv")).hasContent("id,k\n2,b");
        assertThat(names("lake")).containsExactly("k=b");
    }
}
