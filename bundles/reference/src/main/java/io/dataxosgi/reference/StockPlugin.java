package io.dataxosgi.reference;

import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.config.ValueType;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;

/**
 * A plugin of the distribution.
 *
 * @param kind as in {@code PluginInfo}
 */
record StockPlugin(String name, String kind, Plugin plugin) {
    PluginSpec spec() {
        return plugin.spec();
    }

    /** The keys that a store or a format adds to those of the plugin that uses it; none for other kinds. */
    Stream<Parameter<?>> addedKeys() {
        return plugin instanceof FileFormat format
                ? Stream.concat(format.readerParameters().stream(), format.writerParameters().stream())
                : spec().parameters().stream().filter(key -> plugin instanceof FileStore);
    }

    /** Whether a job chooses its format by any name. */
    boolean takesAnyFormat() {
        return spec().parameters().stream()
                .anyMatch(key -> key.name().matches("file(Format|Type)") && key.type() instanceof ValueType.Text);
    }

    /** Goes by the bundles' component descriptions, so that a new plugin needs no entry in any list. */
    static List<StockPlugin> findAll(ClassLoader bundles) throws Exception {
        List<StockPlugin> plugins = new ArrayList<>();
        for (URL manifest : Collections.list(bundles.getResources("META-INF/MANIFEST.MF"))) {
            try (InputStream in = manifest.openStream()) {
                Attributes headers = new Manifest(in).getMainAttributes();
                if (String.valueOf(headers.getValue("Provide-Capability")).contains(Plugin.NAME)) {
                    for (String component :
                            headers.getValue("Service-Component").split(",")) {
                        addComponent(bundles, component, plugins);
                    }
                }
            }
        }
        plugins.sort(Comparator.comparing(StockPlugin::name));
        return plugins;
    }

    private static void addComponent(ClassLoader bundles, String resource, List<StockPlugin> plugins) throws Exception {
        Document component;
        try (InputStream in = bundles.getResourceAsStream(resource)) {
            component = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(in);
        }
        XPath xpath = XPathFactory.newDefaultInstance().newXPath();
        String name = xpath.evaluate("//property[@name='" + Plugin.NAME + "']/@value", component);
        if (!name.isEmpty()) {
            Plugin plugin = bundles.loadClass(xpath.evaluate("//implementation/@class", component))
                    .asSubclass(Plugin.class)
                    .getConstructor()
                    .newInstance();
            String service = xpath.evaluate("//service/provide/@interface", component);
            String kind = service.replaceFirst(".*\\.(File)?", "").toLowerCase(Locale.ROOT);
            plugins.add(new StockPlugin(name, kind, plugin));
        }
    }
}
