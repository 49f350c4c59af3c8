package io.dataxosgi.deployer;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.JdbcDriver;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import org.osgi.framework.Constants;

/** Makes a bundle of a plain JDBC driver: the jar, untouched, inside one that holds a {@link DriverActivator}. */
final class DriverBundle {
    private static final String INNER_JAR = "driver.jar";

    private DriverBundle() {}

    /** Builds the bundle in the file {@code scratch}, which goes when the stream is closed. */
    static InputStream wrap(Path jar, Path content, JarManifest offer, Path scratch) throws IOException {
        String activator = DriverActivator.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(scratch), manifest(jar, offer));
                InputStream code = requireNonNull(DriverBundle.class.getResourceAsStream("/" + activator))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            out.putNextEntry(new JarEntry(activator));
            code.transferTo(out);
            out.putNextEntry(new JarEntry(INNER_JAR));
            Files.copy(content, out);
        }
        return Files.newInputStream(scratch, StandardOpenOption.DELETE_ON_CLOSE);
    }

    private static Manifest manifest(Path jar, JarManifest offer) {
        String file = jar.getFileName().toString();
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, "jdbc." + file.replaceAll("[^\\w-]", "_"));
        headers.putValue(Constants.BUNDLE_ACTIVATOR, DriverActivator.class.getName());
        headers.putValue(Constants.BUNDLE_CLASSPATH, ".," + INNER_JAR);
        headers.putValue(Constants.IMPORT_PACKAGE, "org.osgi.framework," + JdbcDriver.class.getPackageName());
        // Looked at only after the driver's own classes, so two versions of one driver keep apart.
        headers.putValue(Constants.DYNAMICIMPORT_PACKAGE, "*");
        if (!offer.exports().isEmpty()) {
            headers.putValue(Constants.EXPORT_PACKAGE, offer.exports());
        }
        headers.putValue(DriverActivator.JAR_HEADER, file);
        headers.putValue(DriverActivator.CLASSES_HEADER, String.join(",", offer.drivers()));
        return manifest;
    }
}
