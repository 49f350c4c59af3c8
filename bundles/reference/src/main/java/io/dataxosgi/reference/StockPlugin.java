package io.dataxosgi.reference;

import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.config.PluginSpec;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;

/**
 * A plugin of the distribution.
 *
 * @param kind as in {@code PluginInfo}
 */
record StockPlugin(String name, String kind, PluginSpec spec) {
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
            plugins.add(new StockPlugin(name, kind, plugin.spec()));
        }
    }
}
