package io.dataxosgi.blackbox.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Makes the jars that tests put into {@code deploy/}. */
public final class Bundles {
    private Bundles() {}

    /** A bundle that only exports a package. */
    public static void library(Path jar, String packageName) throws IOException {
        write(jar, Map.of("Export-Package", packageName), Map.of());
    }

    /** A bundle with {@link CountingHook}. */
    public static void hook(Path jar) throws IOException {
        String capability = "osgi.service;objectClass:List<String>=\"java.lang.Object,io.dataxosgi.api.job.Hook\"";
        component(jar, CountingHook.class, capability, "");
    }

    /** A bundle with {@link BrokenReader}, which outranks the stock streamreader. */
    public static void brokenReader(Path jar) throws IOException {
        String name = "<property name='datax.plugin' value='streamreader'/>";
        component(jar, BrokenReader.class, "datax.plugin;datax.plugin=streamreader", name);
    }

    /** A bundle of one class that offers its interface, declared as bnd would. */
    private static void component(Path jar, Class<?> type, String capability, String properties) throws IOException {
        String classFile = type.getName().replace('.', '/') + ".class";
        String component = """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="test">
                  <implementation class="%s"/>%s
                  <service><provide interface="%s"/></service>
                </scr:component>""".formatted(type.getName(), properties, type.getInterfaces()[0].getName());
        try (InputStream code = type.getResourceAsStream("/" + classFile)) {
            write(
                    jar,
                    Map.of(
                            "Bundle-Version", "99",
                            "DynamicImport-Package", "io.dataxosgi.*",
                            "Service-Component", "component.xml",
                            "Provide-Capability", capability),
                    Map.of("component.xml", component.getBytes(UTF_8), classFile, code.readAllBytes()));
        }
    }

    /** A jar with one class and nothing else, as drivers were before JDBC 4. */
    public static void plain(Path jar, Class<?> type) throws IOException {
        String classFile = type.getName().replace('.', '/') + ".class";
        try (InputStream code = type.getResourceAsStream("/" + classFile);
                JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry(classFile));
            code.transferTo(out);
        }
    }

    /** Adds what does not belong in the folder. */
    public static void litter(Path deploy) throws IOException {
        Files.writeString(deploy.resolve("._leftover.jar"), "left by a copying tool");
        Files.writeString(deploy.resolve("x.jar"), "not a jar");
        Files.createDirectory(deploy.resolve("folder.jar"));
        Files.createSymbolicLink(deploy.resolve("dangling.jar"), deploy.resolve("nowhere"));
    }

    private static void write(Path jar, Map<String, String> headers, Map<String, byte[]> entries) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.putValue("Manifest-Version", "1.0");
        attributes.putValue("Bundle-ManifestVersion", "2");
        attributes.putValue("Bundle-SymbolicName", "test." + jar.getFileName());
        headers.forEach(attributes::putValue);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
    }
}
