package io.dataxosgi.store.hdfs;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** ORC on a cluster with two name nodes, and what else needs a server. */
@Tag("slow")
class ClusterTest extends ColumnarSuite {
    private static MiniHadoop lake;
    private static MiniHadoop secured;

    @BeforeAll
    static void startClusters(@TempDir Path one, @TempDir Path other) throws IOException {
        lake = new MiniHadoop(one, false);
        secured = new MiniHadoop(other, true);
        System.setProperty("java.security.krb5.conf", secured.krb5Conf().toString());
    }

    @AfterAll
    static void stopClusters() {
        lake.close();
        secured.close();
    }

    @Override
    String place(String name) {
        return lake.address() + ", 'path': '/" + name + "', 'fileType': 'ORC'";
    }

    @Override
    List<String> names(String name) {
        return lake.names("/" + name);
    }

    @Override
    public boolean holds(Object value) {
        return !String.valueOf(value).startsWith("1969-12-31T23:59:59.");
    }

    private TestRun write(String login, String path, String members) {
        return engine.write(
                "hdfswriter",
                "{" + login + ", 'path': '" + path
                        + "', 'fileName': 'part', 'writeMode': 'truncate', 'fileType': 'text', " + members + "}",
                List.of(row(1L, "北")));
    }

    private TestRun read(String login, String path) {
        return engine.read("hdfsreader", "{" + login + ", 'path': '" + path + "', 'fileType': 'text'}");
    }

    @Test
    void jobGoesOnWhenTheNameNodesChangeRoles() {
        Tripwire tripwire = new Tripwire();
        tripwire.at(15_000, lake::failOver);
        List<List<Object>> rows =
                LongStream.range(0, 20_000).mapToObj(id -> row(id)).toList();

        engine.with("tripwire", tripwire)
                .run(TestJob.fromRows(rows)
                        .through("tripwire", "{}")
                        .to("hdfswriter", "{" + place("moved") + ", 'writeMode': 'append', " + columns("int") + "}"))
                .assertSucceeded();

        assertThat(engine.read("hdfsreader", "{" + place("moved") + "}")
                        .assertSucceeded()
                        .rows())
                .isEqualTo(rows);
    }

    @Test
    void oneJobReadsWithKerberosAndWritesWithout() {
        write(secured.kerberosLogin(), "/secret", "'createPath': true").assertSucceeded();

        engine.run(TestJob.from(
                                "hdfsreader",
                                "{" + secured.kerberosLogin() + ", 'path': '/secret/*', 'fileType': 'csv'}")
                        .to(
                                "hdfswriter",
                                "{" + place("copied") + ", 'writeMode': 'append', " + columns("int", "string") + "}"))
                .assertSucceeded();

        assertThat(engine.read("hdfsreader", "{" + place("copied") + "}").rows())
                .containsExactly(row(1L, "北"));
    }

    @Test
    void refusalsSayWhatToChange() {
        assertThat(read(secured.address(), "/").error()).contains("set haveKerberos");
        assertThat(read(secured.kerberosLogin().replace("etl@", "nobody@"), "/").error())
                .contains("kerberosPrincipal", "cannot log in");
        assertThat(write(secured.kerberosLogin(), "/closed", "").error())
                .contains("Permission denied: user=etl")
                .doesNotContain("\tat ");
        assertThat(write(lake.address() + ", 'hdfsUsername': 'guest'", "/closed", "")
                        .error())
                .contains("user=guest");
        assertThat(write(lake.address(), "/absent", "").error()).contains("hdfs://lake/absent", "createPath");
        assertThat(read(lake.address(), "/absent").error()).contains("hdfs://lake/absent: no such file");
        assertThat(read(lake.address(), "relative").error()).contains("start it with /");
    }

    @Test
    void siteFileGivesTheSettings() throws IOException {
        write(lake.address(), "/sited", "'createPath': true, 'naming': 'single'")
                .assertSucceeded();
        write(lake.address(), "/sited", "'naming': 'single'").assertSucceeded();
        Files.writeString(
                folder.resolve("hdfs-site.xml"),
                Pattern.compile("'(dfs[^']*)': '([^']*)'")
                        .matcher(lake.address())
                        .results()
                        .map(entry -> "<property><name>" + entry.group(1) + "</name><value>" + entry.group(2)
                                + "</value></property>")
                        .collect(joining("", "<configuration>", "</configuration>")));

        assertThat(read("'defaultFS': 'hdfs://lake/', 'hdfsSitePath': 'hdfs-site.xml'", "hdfs://lake/sited/part")
                        .assertSucceeded()
                        .rows())
                .containsExactly(row("1", "北"));
    }
}
