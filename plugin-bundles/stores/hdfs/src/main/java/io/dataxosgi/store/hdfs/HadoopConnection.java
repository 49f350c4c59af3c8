package io.dataxosgi.store.hdfs;

import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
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
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** One job's or task's client of the file system. It connects when it must, and shares nothing with other clients. */
final class HadoopConnection implements Closeable {

    private final String address;
    private final Config config;
    private final Context context;
    private @Nullable Login login;
    private @Nullable FileSystem files;

    /** A call of Hadoop's client. */
    interface Call<T> {
        T on(FileSystem files) throws IOException;
    }

    /** A call that gives nothing back. */
    interface Action {
        void on(FileSystem files) throws IOException;
    }

    /** Takes the file system's URI, with no slash at its end. */
    HadoopConnection(String address, Config config, Context context) {
        this.address = address;
        this.config = config;
        this.context = context;
    }

    String label(String absolute) {
        return HdfsStore.isLocal(address) ? absolute.replaceFirst("^/+", "/") : address + absolute;
    }

    void run(String absolute, Action action) throws IOException {
        call(absolute, connected -> {
            action.on(connected);
            return absolute;
        });
    }

    /** Runs a call, and words its failure. Hadoop finds its classes through the thread, and remembers what it has missed. */
    <T> T call(String absolute, Call<T> call) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(HadoopConnection.class.getClassLoader());
        try {
            return call.on(files());
        } catch (FileNotFoundException e) {
            throw (IOException) new NoSuchFileException(label(absolute)).initCause(e);
        } catch (SocketException | SocketTimeoutException e) {
            throw new ConnectionLostException(
                    label(absolute) + ": the name node does not answer (" + brief(e) + "); check defaultFS", e);
        } catch (IOException e) {
            throw new IOException(label(absolute) + ": " + brief(e) + Login.adviceOn(e), e);
        } finally {
            thread.setContextClassLoader(previous);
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

    private FileSystem files() throws IOException {
        if (files == null && HdfsStore.isLocal(address)) {
            // The plain one neither writes nor hides .crc files.
            files = new RawLocalFileSystem();
            files.initialize(URI.create("file:///"), new Configuration(false));
        } else if (files == null) {
            login = login == null ? new Login(config, context) : login;
            files = connect(login, URI.create(address));
        }
        return files;
    }

    private FileSystem connect(Login user, URI uri) throws IOException {
        Configuration settings = new Configuration(Defaults.SETTINGS);
        settings.setInt("ipc.client.connect.max.retries.on.timeouts", 2);
        user.configure(settings);
        addSiteFiles(settings);
        ((Map<?, ?>) config.find(HdfsStore.HADOOP_CONFIG).orElse(Map.of())).forEach((key, value) -> {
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
                    HdfsStore.DEFAULT_FS,
                    e.getCause() instanceof UnknownHostException
                            ? "no host is called " + uri.getAuthority()
                                    + "; if that is a name service, give its HA settings in hadoopConfig"
                            : "cannot open " + uri + ": " + brief(e) + "; check hadoopConfig",
                    e);
        }
    }

    /** As resources, they would lose against the values that are set above. */
    private void addSiteFiles(Configuration settings) {
        for (String file : config.get(HdfsStore.SITE_FILES)) {
            Configuration site = new Configuration(false);
            try {
                site.addResource(new ByteArrayInputStream(Files.readAllBytes(context.resolve(file))), file);
                site.forEach(entry -> settings.set(entry.getKey(), entry.getValue()));
            } catch (IOException e) {
                throw config.error(HdfsStore.SITE_FILES, "cannot read " + FileFaults.describe(e), e);
            } catch (RuntimeException e) {
                throw config.error(HdfsStore.SITE_FILES, file + " is not Hadoop's XML: " + brief(e), e);
            }
        }
    }

    /** Parsing Hadoop's defaults takes longer than reading a small file, so it is done once. They are only ever copied. */
    private static final class Defaults {
        static final Configuration SETTINGS = parsed();

        private static Configuration parsed() {
            silenceExitHook();
            Configuration settings = new HdfsConfiguration();
            settings.get(FileSystem.FS_DEFAULT_NAME_KEY);
            return settings;
        }

        /**
         * Hadoop adds a hook to the JVM that cannot be removed. It runs when the bundle's classes are gone, and would end
         * every job with a stack trace. It has nothing to do, as each client is closed by then. Its thread joins the group
         * of whoever first uses its class, and a group decides what becomes of a failure.
         */
        private static void silenceExitHook() {
            ThreadGroup silent = new ThreadGroup("hadoop-exit") {
                @Override
                public void uncaughtException(Thread thread, Throwable failure) {}
            };
            CompletableFuture.runAsync(
                            ShutdownHookManager::get, work -> new Thread(silent, work, "hadoop-exit").start())
                    .join();
        }
    }
}
