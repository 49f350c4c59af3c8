package io.dataxosgi.blackbox;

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
final class Bundles {
    private Bundles() {}

    /** A bundle that only exports a package. */
    static void library(Path jar, String packageName) throws IOException {
        write(jar, Map.of("Export-Package", packageName), Map.of());
    }

    /** A bundle with {@link CountingHook}, declared as bnd would. */
    static void hook(Path jar) throws IOException {
        String classFile = CountingHook.class.getName().replace('.', '/') + ".class";
        String component = """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="hook">
                  <implementation class="%s"/>
                  <service><provide interface="io.dataxosgi.api.job.Hook"/></service>
                </scr:component>""".formatted(CountingHook.class.getName());
        try (InputStream code = CountingHook.class.getResourceAsStream("/" + classFile)) {
            write(
                    jar,
                    Map.of(
                            "Import-Package", "io.dataxosgi.api.job,io.dataxosgi.api.communication",
                            "Service-Component", "hook.xml",
                            "Provide-Capability",
                                    "osgi.service;objectClass:List<String>=\"java.lang.Object,io.dataxosgi.api.job.Hook\""),
                    Map.of("hook.xml", component.getBytes(UTF_8), classFile, code.readAllBytes()));
        }
    }

    /** Adds what does not belong in the folder. */
    static void litter(Path deploy) throws IOException {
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
