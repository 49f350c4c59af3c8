package io.dataxosgi.itests.karaf;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/** Installs an activator and its nested classes as a bundle of their own, which sees only the SPI and the API. */
final class TestBundles implements AutoCloseable {
    private static final String IMPORTS = "org.osgi.framework,io.dataxosgi.spi,io.dataxosgi.spi.config,"
            + "io.dataxosgi.spi.row,io.dataxosgi.api.job,io.dataxosgi.api.communication";

    private final BundleContext context;
    private final List<Bundle> installed = new ArrayList<>();

    TestBundles(BundleContext context) {
        this.context = context;
    }

    void install(Class<? extends BundleActivator> activator) throws IOException, BundleException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, activator.getSimpleName());
        headers.putValue(Constants.BUNDLE_VERSION, "1.2.3");
        headers.putValue(Constants.BUNDLE_ACTIVATOR, activator.getName());
        headers.putValue(Constants.IMPORT_PACKAGE, IMPORTS);
        List<Class<?>> classes = new ArrayList<>(List.of(activator.getNestMembers()));
        classes.add(JournalingBundle.class);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Class<?> type : classes) {
                String path = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(path));
                try (InputStream in = type.getResourceAsStream("/" + path)) {
                    in.transferTo(jar);
                }
            }
        }
        Bundle bundle = context.installBundle(activator.getName(), new ByteArrayInputStream(bytes.toByteArray()));
        installed.add(bundle);
        bundle.start();
    }

    @Override
    public void close() throws BundleException {
        for (Bundle bundle : installed) {
            bundle.uninstall();
        }
        installed.clear();
    }
}
