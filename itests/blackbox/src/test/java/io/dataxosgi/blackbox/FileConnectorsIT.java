package io.dataxosgi.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Pipe;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.store.ftp.FileServers;
import io.dataxosgi.store.hdfs.MiniHadoop;
import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.ObjectStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bundles of the file connectors against their servers, where each library must find its classes in a bundle. */
class FileConnectorsIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    private static final String TYPES = "'fileName': 'rows', 'writeMode': 'truncate', 'createPath': true,"
            + " 'column': [{'name': 'n', 'type': 'decimal(5,2)'}, {'name': 't', 'type': 'string'}]";
    private static final String TEXT = "'writeMode': 'truncate', 'fileFormat': 'csv', 'compress': 'gzip'";

    @TempDir
    static Path folder;

    private static MiniHadoop hadoop;
    private static FileServers servers;
    private static ObjectStore store;
    private static Installation upgraded;
    private static Server karaf;
    private static String realm;

    @BeforeAll
    static void startServers() throws Exception {
        store = ObjectStore.startOrSkip();
        hadoop = new MiniHadoop(Files.createDirectory(folder.resolve("hadoop")), true);
        servers = new FileServers(Files.createDirectory(folder.resolve("served")));
        upgraded = new Installation(folder.resolve("own"));
        realm = "-Djava.security.krb5.conf=" + hadoop.krb5Conf();
        karaf = new Server(upgraded, realm);
        karaf.awaitPlugins("(?s)ftpwriter.*hdfswriter.*jsonfilewriter.*s3writer");
    }

    @AfterAll
    static void stopServers() throws IOException {
        try (ObjectStore first = store;
                MiniHadoop second = hadoop;
                FileServers third = servers;
                Server fourth = karaf) {
            karaf = null;
        }
    }

    private static String side(String plugin, String members) {
        return "{'name': '" + plugin + "', 'parameter': {" + members + "}}";
    }

    private static Path job(String reader, String writer) throws IOException {
        return Jobs.write(Files.createTempFile(folder, "job", ".json"), reader, writer);
    }

    @ParameterizedTest
    @EnumSource
    void rowsPassThroughEveryStoreAndFormat(Host host) throws Exception {
        String orc = hadoop.kerberosLogin() + ", 'path': '/" + host + "', 'fileType': 'orc'";
        String parquet =
                "'defaultFS': 'file:///', 'path': '" + folder.resolve(host + "-parquet") + "', 'fileType': 'parquet'";
        String text = parquet.replace("parquet'", "text'");
        String path = ", 'path': '/" + host + "'";
        String bucket = "'endpoint': '" + store.endpoint() + "', 'bucket': '" + ObjectStore.BUCKET + "', 'accessId': '"
                + ObjectStore.ACCESS_ID + "', 'accessKey': '" + ObjectStore.ACCESS_KEY + "', 'object': '" + host + "/";
        String json = "'path': '" + folder.resolve(host + "-json") + "', 'column': ['n', 't']";
        // Three times "7,北", as one block of Hadoop's with one literal of Snappy's.
        Path packed = Files.write(
                folder.resolve(host + ".snappy"),
                HexFormat.of().parseHex("00000012000000141244" + "372ce58c970a".repeat(3)));
        List<Path> jobs = List.of(
                job(
                        side("txtfilereader", "'path': '" + packed + "', 'compress': 'hadoop-snappy'"),
                        side("hdfswriter", orc + ", 'compress': 'zstd', " + TYPES)),
                job(side("hdfsreader", orc), side("hdfswriter", text + ", 'compress': 'gzip', " + TYPES)),
                job(side("hdfsreader", text), side("hdfswriter", parquet + ", 'compress': 'snappy', " + TYPES)),
                job(
                        side("hdfsreader", parquet),
                        side("ftpwriter", servers.login("sftp") + path + ", 'fileName': 'rows', " + TEXT)),
                job(
                        side("ftpreader", servers.login("ftp") + path + ", 'compress': 'gzip'"),
                        side("s3writer", bucket + "rows', " + TEXT)),
                job(
                        side("ossreader", bucket + "*', 'compress': 'gzip'"),
                        side("jsonfilewriter", json + ", 'fileName': 'rows', 'writeMode': 'append'")),
                job(side("jsonfilereader", json), Jobs.PRINTER));

        String printed = "";
        if (host == Host.KARAF) {
            printed = karaf.shell(
                            jobs.stream().map(job -> "datax:run " + job + "\n").collect(joining()))
                    .expect(0)
                    .out();
        } else {
            for (Path job : jobs) {
                Result result = DATAX.get()
                        .bin("datax", "run", job.toString())
                        .with("JAVA_OPTS", Host.HEAP + " " + realm)
                        .run()
                        .expect(0);
                assertThat(result.err()).doesNotContain("Exception");
                printed = result.out();
            }
        }

        assertThat(printed.lines().filter(line -> line.equals("7.00\t北")))
                .as(printed)
                .hasSize(3);
    }

    @Test
    void copyStartsWithoutTheBundlesThatItCannotUse() throws Exception {
        assertThat(classesOfCopy("in.csv", "out.csv"))
                .contains("io.dataxosgi.plugin.file.")
                .doesNotContain("io.dataxosgi.store.hdfs.");
    }

    @Test
    void runningOrcJobFinishesOnTheBundleItStartedWith() throws Exception {
        Pipe pipe = Pipe.create(folder.resolve("pipe"));
        String orc = hadoop.kerberosLogin() + ", 'path': '/upgraded', 'fileType': 'orc'";
        Path write = job(
                side("txtfilereader", "'path': '" + pipe.file() + "'"),
                side("hdfswriter", orc + ", 'compress': 'zstd', " + TYPES));
        Path read = job(side("hdfsreader", orc), Jobs.PRINTER);
        Path jar = upgraded.resolve("deploy/datax-plugin-hdfs.jar");
        Path next = Jars.withVersion(jar, folder.resolve("next.jar"), "9.0.0");
        Path report = folder.resolve("report.json");

        try (Running client = karaf.start("datax:run --report " + report + " " + write)) {
            try (OutputStream rows =
                    assertTimeoutPreemptively(Running.PATIENCE, () -> Files.newOutputStream(pipe.file()))) {
                rows.write("1,before\n".repeat(20_000).getBytes(UTF_8));
                await().atMost(Running.PATIENCE)
                        .until(() -> !hadoop.names("/upgraded").isEmpty());
                Files.move(next, jar, StandardCopyOption.REPLACE_EXISTING);
                karaf.awaitPlugins("hdfswriter +writer +9.0.0 +active");
                rows.write("2,after\n".getBytes(UTF_8));
            }
            client.finish().expect(0);
        }
        assertThat(Jobs.versionThatRan(report, "hdfswriter")).isNotEqualTo("9.0.0");

        assertThat(karaf.shell("datax:run --report " + report + " " + read)
                        .expect(0)
                        .out()
                        .lines()
                        .filter(line -> line.contains(".00\t")))
                .hasSize(20_001)
                .endsWith("2.00\tafter");
        assertThat(Jobs.versionThatRan(report, "hdfsreader")).isEqualTo("9.0.0");
    }

    /** The job's first entry waits for its pipe while every jar is replaced. The others copy what it wrote. */
    @Test
    void everyFormatGoesToEveryStoreUnderAnUpgradeOfAllOfThem() throws Exception {
        List<String> stores = List.of(
                "'path': '" + folder.resolve("any"),
                "'username': 'etl', 'password': '" + FileServers.PASSWORD + "', 'path': 'ftp://127.0.0.1:"
                        + servers.port("ftp") + "/any",
                "'endpoint': '" + store.endpoint() + "', 'accessId': '" + ObjectStore.ACCESS_ID + "', 'accessKey': '"
                        + ObjectStore.ACCESS_KEY + "', 'path': 's3://" + ObjectStore.BUCKET + "/any",
                hadoop.kerberosLogin() + ", 'path': 'hdfs:///any");
        List<String> formats = List.of("csv", "jsonl", "hivetext", "orc", "parquet");
        String named = ", 'column': [{'name': 'n', 'index': 0, 'type': 'long'}, {'name': 't', 'index': 1}]";
        String written = "', 'fileName': 'rows', 'writeMode': 'truncate'";
        String nulls = ", 'nullFormat': ''";
        String piped = "'path': '" + folder.resolve("piped") + "', 'fileFormat': 'csv";
        Pipe pipe = Pipe.create(folder.resolve("gate"));
        List<String> writes = new ArrayList<>(List.of(entry(
                "'path': '" + pipe.file() + "', 'fileFormat': 'csv'", side("filewriter", piped + written + nulls))));
        List<String> reads = new ArrayList<>();
        for (String place : stores) {
            for (String format : formats) {
                String files = place + "/" + format + "', 'fileFormat': '" + format;
                writes.add(entry(
                        piped + "'" + named,
                        side("filewriter", files + written + (format.equals("csv") ? nulls : ""))));
                reads.add(entry(files + "'" + (format.equals("jsonl") ? ", 'column': ['n', 't']" : ""), Jobs.PRINTER));
            }
        }
        List<String> used = Stream.concat(Stream.of("file", "ftp", "s3", "hdfs"), formats.stream())
                .toList();
        Path report = folder.resolve("any.json");

        try (Running client = karaf.start("datax:run --report " + report + " " + jobOfAll(writes))) {
            try (OutputStream rows =
                    assertTimeoutPreemptively(Running.PATIENCE, () -> Files.newOutputStream(pipe.file()))) {
                for (String bundle :
                        "store-local plugin-ftp plugin-s3 plugin-hdfs format-text format-json format-hive format-orc format-parquet"
                                .split(" ", -1)) {
                    Path jar = upgraded.resolve("deploy/datax-" + bundle + ".jar");
                    Files.move(
                            Jars.withVersion(jar, folder.resolve(bundle), "8.0.0"),
                            jar,
                            StandardCopyOption.REPLACE_EXISTING);
                }
                karaf.awaitPlugins(plugins -> used.forEach(name -> assertThat(plugins)
                        .containsPattern("\\b" + name + " +(store|format) +8.0.0 +active")
                        .containsPattern("\\b" + name + " +(store|format) +\\S+ +retiring")));
                rows.write("7,北\n".getBytes(UTF_8));
            }
            client.finish().expect(0);
        }
        for (String name : used) {
            assertThat(Jobs.versionThatRan(report, name)).isNotEqualTo("8.0.0");
        }

        String printed = karaf.shell("datax:run --report " + report + " " + jobOfAll(reads))
                .expect(0)
                .out();
        assertThat(printed.lines().filter(line -> line.equals("7\t北")))
                .as(printed)
                .hasSameSizeAs(reads);
        for (String name : used) {
            assertThat(Jobs.versionThatRan(report, name)).isEqualTo("8.0.0");
        }
    }

    private static String entry(String source, String writer) {
        return "{'reader': " + side("filereader", source) + ", 'writer': " + writer + "}";
    }

    /** Copies a file of one row, and gives the JVM's list of the classes that it has loaded. */
    private static String classesOfCopy(String from, String to) throws Exception {
        Path source = Files.writeString(folder.resolve(from), "id\n1\n");
        return DATAX.get()
                .bin("datax", "copy", source.toString(), folder.resolve(to).toString())
                .with("JAVA_OPTS", "-verbose:class")
                .run()
                .expect(0)
                .out();
    }

    private static Path jobOfAll(List<String> entries) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "job", ".json"),
                "{'job': {'setting': {'runAllContent': true, 'strict': true}, 'content': " + entries + "}}");
    }

    @Test
    void parquetOnALocalDiskStartsNoHadoop() throws Exception {
        assertThat(classesOfCopy("plain.csv", "plain.parquet"))
                .contains("io.dataxosgi.format.parquet.")
                .doesNotContain("org.apache.hadoop.conf.", "io.dataxosgi.store.hdfs.", "io.dataxosgi.format.orc.");
    }
}
