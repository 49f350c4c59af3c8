package io.dataxosgi.launcher;

import java.io.File;
import java.io.IOException;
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

        List<URL> jars = new ArrayList<>();
        List<String> classes = new ArrayList<>();
        for (String jar : args) {
            jars.add(new File(jar).toURI().toURL());
            classes.addAll(classesOf(jar));
        }
        // The JVM knows an archived class by its bytes, so it later serves a bundle's loader as well.
        try (URLClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new))) {
            classes.forEach(name -> load(name, loader));
            prepareLogin();
            Main.exitAfter(COMMANDS.stream().map(command -> command.split(" ")).toList());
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
