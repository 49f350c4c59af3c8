package io.dataxosgi.plugin.hdfs;

import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.jspecify.annotations.Nullable;

/** One job's or task's client of the file system. It connects when it must, and shares nothing with other clients. */
final class Cluster implements Closeable {
    static final Parameter<String> DEFAULT_FS = Parameter.text(
                    "defaultFS", "The file system, such as hdfs://namenode:8020, hdfs://nameservice or file:///.")
            .location()
            .required();
    private static final Parameter<Object> HADOOP_CONFIG =
            Parameter.json("hadoopConfig", "An object of Hadoop's properties, such as those of HA.");
    private static final Parameter<List<String>> SITE_FILES = Parameter.text(
                    "hdfsSitePath",
                    "Local files such as core-site.xml and hdfs-site.xml, which hadoopConfig overrides.")
            .list()
            .orElse(List.of());

    static final List<Parameter<?>> PARAMETERS = Stream.concat(
                    Stream.<Parameter<?>>of(DEFAULT_FS, HADOOP_CONFIG, SITE_FILES), Login.PARAMETERS.stream())
            .toList();

    private static final Pattern ADDRESS = Pattern.compile("(?i)file:/*|[a-z][a-z0-9]*://[\\w.:\\[\\]-]+/?");

    private final Config config;
    private final Context context;
    private @Nullable Login login;
    private @Nullable FileSystem files;

    /** A call of Hadoop's client. */
    interface Call<T> {
        T on(FileSystem files) throws IOException;
    }

    Cluster(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    static void validate(Config config, Validation validation) {
        if (!ADDRESS.matcher(config.get(DEFAULT_FS).strip()).matches()) {
            validation.error(
                    config.place(DEFAULT_FS),
                    "write it as hdfs://namenode:8020, hdfs://nameservice or file:///, and put the folder in path");
        }
        if (!(config.find(HADOOP_CONFIG).orElse(Map.of()) instanceof Map<?, ?> properties)
                || properties.values().stream().anyMatch(value -> value instanceof Map || value instanceof List)) {
            validation.error(
                    config.place(HADOOP_CONFIG), "must be a flat object, such as {\"dfs.nameservices\": \"lake\"}");
        }
        Login.validate(config, validation);
    }

    boolean isLocal() {
        return address().regionMatches(true, 0, "file:", 0, 5);
    }

    /** A path of the job file, which may repeat {@code defaultFS}, as an absolute one with no scheme. */
    String absolute(Parameter<?> key, String path) {
        String bare =
                path.startsWith(address() + "/") ? path.substring(address().length()) : path;
        if (isLocal()) {
            return context.resolve(bare).toString();
        }
        if (!bare.startsWith("/")) {
            throw config.error(key, path + " is not an absolute path in " + address() + "; start it with /");
        }
        return bare;
    }

    /** Unlike Hadoop's parser, this takes a colon in a name for no scheme. */
    static Path path(String absolute) {
        return new Path(null, null, absolute);
    }

    String label(String absolute) {
        return isLocal() ? absolute.replaceFirst("^/+", "/") : address() + absolute;
    }

    /** Runs a call, and words its failure. */
    <T> T call(String absolute, Call<T> call) throws IOException {
        try {
            return call.on(files());
        } catch (FileNotFoundException e) {
            throw (IOException) new NoSuchFileException(label(absolute)).initCause(e);
        } catch (SocketException | SocketTimeoutException e) {
            throw new ConnectionLostException(
                    label(absolute) + ": the name node does not answer (" + brief(e) + "); check defaultFS", e);
        } catch (IOException e) {
            throw new IOException(label(absolute) + ": " + brief(e) + Login.adviceOn(e), e);
        }
    }

    /** A server's message comes with its stack trace. */
    static String brief(Throwable fault) {
        return Objects.requireNonNullElse(fault.getMessage(), fault.toString())
                .replaceFirst("(?s)\\s*(\\n\\tat |; For more details see).*", "")
                .replace('\n', ' ');
    }

    /** A file that is still being written is given up, since flushing it could wait for dead nodes. */
    @Override
    public void close() throws IOException {
        try (Login closedLogin = login;
                FileSystem closed = files) {
            login = null;
            files = null;
            if (closed instanceof DistributedFileSystem hdfs) {
                DFSClient client = hdfs.getClient();
                client.closeAllFilesBeingWritten(true);
                // It would idle for a minute more, and each task has its own.
                client.getLeaseRenewer().interruptAndJoin();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String address() {
        return config.get(DEFAULT_FS).strip().replaceFirst("/+$", "");
    }

    private FileSystem files() throws IOException {
        if (files == null && isLocal()) {
            // The plain one neither writes nor hides .crc files.
            files = new RawLocalFileSystem();
            files.initialize(URI.create("file:///"), new Configuration(false));
        } else if (files == null) {
            login = login == null ? new Login(config, context) : login;
            files = connect(login, URI.create(address()));
        }
        return files;
    }

    private FileSystem connect(Login user, URI uri) throws IOException {
        Configuration settings = new Configuration(Defaults.SETTINGS);
        settings.setInt("ipc.client.connect.max.retries.on.timeouts", 2);
        user.configure(settings);
        addSiteFiles(settings);
        ((Map<?, ?>) config.find(HADOOP_CONFIG).orElse(Map.of())).forEach((key, value) -> {
            if (value != null) {
                settings.set(key.toString(), value.toString());
            }
        });
        settings.set(FileSystem.FS_DEFAULT_NAME_KEY, uri.toString());
        settings.setBoolean("fs." + uri.getScheme() + ".impl.disable.cache", true);
        settings.set("hadoop.rpc.socket.factory.class.default", OwnSockets.class.getName());
        try {
            return user.act(() -> FileSystem.get(uri, settings));
        } catch (RuntimeException e) {
            throw config.error(
                    DEFAULT_FS,
                    e.getCause() instanceof UnknownHostException
                            ? "no host is called " + uri.getAuthority()
                                    + "; if that is a name service, give its HA settings in hadoopConfig"
                            : "cannot open " + uri + ": " + brief(e) + "; check hadoopConfig",
                    e);
        }
    }

    /** As resources, they would lose against the values that are set above. */
    private void addSiteFiles(Configuration settings) {
        for (String file : config.get(SITE_FILES)) {
            Configuration site = new Configuration(false);
            try {
                site.addResource(new ByteArrayInputStream(Files.readAllBytes(context.resolve(file))), file);
                site.forEach(entry -> settings.set(entry.getKey(), entry.getValue()));
            } catch (IOException e) {
                throw config.error(SITE_FILES, "cannot read " + FileFaults.describe(e), e);
            } catch (RuntimeException e) {
                throw config.error(SITE_FILES, file + " is not Hadoop's XML: " + brief(e), e);
            }
        }
    }

    /** Parsing Hadoop's defaults takes longer than reading a small file, so it is done once. They are only ever copied. */
    private static final class Defaults {
        static final Configuration SETTINGS = parsed();

        private static Configuration parsed() {
            ExitHook.silence();
            Configuration settings = new HdfsConfiguration();
            settings.get(FileSystem.FS_DEFAULT_NAME_KEY);
            return settings;
        }
    }
}
