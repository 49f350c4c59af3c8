package io.dataxosgi.packaging;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bundle of a connector, a transformer, a store or a format. */
record PluginJar(String artifactId, Attributes headers) {
    /** Those on the class path, by their artifact ids. */
    static Map<String, PluginJar> findAll(String version) throws IOException {
        Pattern jar = Pattern.compile("/(datax-(?:plugin|store|format)-[^/]+)-" + Pattern.quote(version) + "\\.jar!");
        Map<String, PluginJar> plugins = new TreeMap<>();
        for (URL manifest : Collections.list(PluginJar.class.getClassLoader().getResources(JarFile.MANIFEST_NAME))) {
            Matcher name = jar.matcher(manifest.getPath());
            if (name.find()) {
                try (var in = manifest.openStream()) {
                    plugins.put(name.group(1), new PluginJar(name.group(1), new Manifest(in).getMainAttributes()));
                }
            }
        }
        return plugins;
    }

    /** The artifact ids of the stores and formats that its jobs use. */
    List<String> needs() {
        return list("DataX-Needs");
    }

    List<String> list(String header) {
        String value = headers.getValue(header);
        return value == null ? List.of() : List.of(value.split("\\s*,\\s*"));
    }
}
