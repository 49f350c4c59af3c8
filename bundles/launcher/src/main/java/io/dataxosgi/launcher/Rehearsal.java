package io.dataxosgi.launcher;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/**
 * Runs a few commands for the JVM to archive their classes, together with those that only a job with a database would load.
 * The arguments are the jars of connectors.
 */
@SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"}) // The calls are made for the classes that they load.
public final class Rehearsal {
    /** Each start checks the whole archive, so it leaves out the libraries that few jobs use. */
    private static final Pattern COMMON =
            Pattern.compile("(io/dataxosgi/|org/postgresql/(?!translation)|com/mysql/cj/(?!x|protocol/x)).*\\.class");

    /** All but the last may fail, as the operator may have removed a plugin. */
    private static final List<String> COMMANDS = List.of(
            "copy rehearsal.csv rows.parquet",
            "copy rows.parquet rows.jsonl",
            "copy rehearsal.csv jdbc:sqlite:rows.db",
            "run rehearsal.json",
            "run-classic rehearsal.json");

    private Rehearsal() {}

    public static void main(String[] args) throws IOException, GeneralSecurityException {
        prepareLogin();
        // A loader that is collected before the exit takes its classes along.
        List<ClassLoader> loaders = new ArrayList<>();
        try {
            Main.exitAfter(
                    COMMANDS.stream().map(command -> command.split(" ")).toList(),
                    host -> loadAll(args, host, loaders));
        } finally {
            Reference.reachabilityFence(loaders);
        }
    }

    /**
     * Of two classes with one name the JVM archives either, and drops the subclasses of the other. So a jar that the
     * commands have used is read through its bundle, and the databases take their common classes from SQLite's.
     */
    private static void loadAll(String[] jars, FelixHost host, List<ClassLoader> loaders) {
        ClassLoader kit = host.loaderOf("datax-plugin-sqlite.jar").orElse(ClassLoader.getSystemClassLoader());
        try {
            List<URL> urls = new ArrayList<>();
            for (String jar : jars) {
                urls.add(new File(jar).toURI().toURL());
            }
            // The JVM knows an archived class by its bytes, so it later serves a bundle's loader as well.
            ClassLoader rest = new URLClassLoader(urls.toArray(URL[]::new), kit);

            for (String jar : jars) {
                ClassLoader loader = host.loaderOf(new File(jar).getName()).orElse(rest);
                loaders.add(loader);
                classesOf(jar).forEach(name -> load(name, loader));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> classesOf(String jar) throws IOException {
        try (JarFile file = new JarFile(jar)) {
            return file.stream()
                    .map(JarEntry::getName)
                    .filter(COMMON.asMatchPredicate())
                    .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                    .toList();
        }
    }

    private static void load(String name, ClassLoader loader) {
        try {
            // Only a linked class is archived. Reflection links it without running its code.
            Class.forName(name, false, loader).getDeclaredConstructors();
        } catch (ClassNotFoundException | LinkageError expected) {
            // Drivers have classes for libraries that are not there.
        }
    }

    /** Uses the parts of the JDK that drivers log in with. Nothing is sent anywhere. */
    private static void prepareLogin() throws IOException, GeneralSecurityException {
        WarmUp.run();
        SSLEngine tls = SSLContext.getDefault().createSSLEngine();
        tls.setUseClientMode(true);
        tls.wrap(ByteBuffer.allocate(0), ByteBuffer.allocate(tls.getSession().getPacketBufferSize()));
        Charset.availableCharsets();
    }
}
