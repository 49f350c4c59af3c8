package io.dataxosgi.store.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * MiniDFSCluster on loopback: with two name nodes, or with one behind MiniKdc. It has a JVM of its own, since a server's
 * login is global to it, and ends when its input does. Anybody may write to {@code /}, and only the server to {@code /closed}.
 */
public final class MiniHadoop implements AutoCloseable {
    private static final String ANSWER = "ANSWER ";

    private final Path folder;
    private final Process process;
    private final BufferedReader output;
    private String address;

    /** Returns at once; the first question waits for the cluster. */
    public MiniHadoop(Path folder, boolean kerberos) throws IOException {
        this.folder = folder;
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        MiniHadoop.class.getName(),
                        folder.toString(),
                        String.valueOf(kerberos))
                .redirectError(folder.resolve("log").toFile())
                .start();
        output = process.inputReader(UTF_8);
    }

    /** The members of a job that lead to the cluster, without a login. */
    public String address() {
        if (address == null) {
            address = answer();
        }
        return address;
    }

    public String kerberosLogin() {
        return address() + ", 'haveKerberos': true, 'kerberosPrincipal': 'etl@EXAMPLE.COM', 'kerberosKeytabFilePath': '"
                + folder.resolve("keytab") + "'";
    }

    public Path krb5Conf() {
        address();
        return folder.resolve("krb5.conf");
    }

    /** Has the name nodes change their roles. */
    void failOver() {
        ask("failover");
    }

    public List<String> names(String path) {
        return Stream.of(ask(path).split("/")).filter(name -> !name.isEmpty()).toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private String ask(String question) {
        address();
        new PrintStream(process.getOutputStream(), true, UTF_8).println(question);
        return answer();
    }

    private String answer() {
        try {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(ANSWER)) {
                    return line.substring(ANSWER.length());
                }
            }
            throw new IOException("the cluster ended:\n" + Files.readString(folder.resolve("log")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void main(String[] arguments) {
        try {
            serve(Path.of(arguments[0]), Boolean.parseBoolean(arguments[1]));
        } catch (Throwable e) {
            e.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void serve(Path folder, boolean kerberos) throws Exception {
        System.setProperty("test.build.data", folder.toString());
        Configuration settings = new HdfsConfiguration();
        settings.setInt("dfs.heartbeat.interval", 1);
        settings.setInt("dfs.namenode.safemode.extension", 0);
        if (kerberos) {
            secure(settings, folder);
        }
        MiniDFSCluster.Builder builder =
                new MiniDFSCluster.Builder(settings, folder.resolve("dfs").toFile());
        MiniDFSCluster cluster =
                (kerberos ? builder : builder.nnTopology(MiniDFSNNTopology.simpleHATopology())).build();
        // The one that clients try first is the standby.
        int active = kerberos ? 0 : 1;
        if (!kerberos) {
            cluster.transitionToActive(active);
        }
        cluster.getFileSystem(active).setPermission(new org.apache.hadoop.fs.Path("/"), new FsPermission("777"));
        cluster.getFileSystem(active).mkdirs(new org.apache.hadoop.fs.Path("/closed"));
        // A data node hears of a change of roles only with its next heartbeat.
        cluster.triggerHeartbeats();
        System.out.println(ANSWER + (kerberos ? secureAddress(cluster) : nameService(cluster)));

        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String question = questions.readLine(); question != null; question = questions.readLine()) {
            if (question.equals("failover")) {
                cluster.transitionToStandby(active);
                active = 1 - active;
                cluster.transitionToActive(active);
                cluster.triggerHeartbeats();
                cluster.triggerBlockReports();
                System.out.println(ANSWER);
            } else {
                System.out.println(ANSWER
                        + Stream.of(cluster.getFileSystem(active).listStatus(new org.apache.hadoop.fs.Path(question)))
                                .map(entry -> entry.getPath().getName())
                                .collect(joining("/")));
            }
        }
    }

    private static void secure(Configuration settings, Path folder) throws Exception {
        Properties realm = MiniKdc.createConf();
        realm.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
        MiniKdc kdc = new MiniKdc(realm, folder.toFile());
        kdc.start();
        kdc.createPrincipal(folder.resolve("keytab").toFile(), "hdfs/localhost", "HTTP/localhost", "etl");
        Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
        settings.set("hadoop.security.authentication", "kerberos");
        for (String node : List.of("namenode", "datanode")) {
            settings.set("dfs." + node + ".kerberos.principal", "hdfs/localhost@EXAMPLE.COM");
            settings.set(
                    "dfs." + node + ".keytab.file", folder.resolve("keytab").toString());
        }
        settings.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@EXAMPLE.COM");
        settings.set("dfs.data.transfer.protection", "privacy");
        settings.setBoolean("dfs.block.access.token.enable", true);
        settings.setBoolean("ignore.secure.ports.for.testing", true);
        UserGroupInformation.setConfiguration(settings);
    }

    private static String secureAddress(MiniDFSCluster cluster) {
        return "'defaultFS': 'hdfs://127.0.0.1:" + cluster.getNameNodePort()
                + "', 'hadoopConfig': {'dfs.data.transfer.protection': 'privacy'}";
    }

    private static String nameService(MiniDFSCluster cluster) {
        return """
                'defaultFS': 'hdfs://lake', 'hadoopConfig': {'dfs.nameservices': 'lake', 'dfs.ha.namenodes.lake': 'a,b', \
                'dfs.namenode.rpc-address.lake.a': '127.0.0.1:%d', 'dfs.namenode.rpc-address.lake.b': '127.0.0.1:%d', \
                'dfs.client.failover.proxy.provider.lake': 'org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider', \
                'dfs.replication': 1, 'dfs.client.block.write.locateFollowingBlock.initial.delay.ms': 20, \
                'dfs.client.block.write.locateFollowingBlock.retries': 12}""".formatted(cluster.getNameNodePort(0), cluster.getNameNodePort(1));
    }
}
