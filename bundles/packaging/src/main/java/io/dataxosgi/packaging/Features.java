package io.dataxosgi.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code Features CORE TARGET VERSION} adds a Karaf feature for each plugin to the features in the file CORE. */
public final class Features {
    private Features() {}

    public static void main(String[] arguments) throws IOException {
        String version = arguments[2];
        StringBuilder features = new StringBuilder();
        for (PluginJar plugin : PluginJar.findAll(version).values()) {
            features.append(feature(nameOf(plugin.artifactId()), plugin, version));
            plugin.list("DataX-Feature-Aliases").forEach(alias -> features.append(feature(alias, plugin, version)));
        }
        String core = Files.readString(Path.of(arguments[0]));
        Files.writeString(Path.of(arguments[1]), core.replace("</features>", features + "</features>"));
    }

    private static String feature(String name, PluginJar plugin, String version) {
        String description = plugin.headers().getValue("Bundle-Description");
        StringBuilder xml = new StringBuilder("  <feature name=\"%s\" version=\"%s\" description=\"%s\">\n"
                .formatted(
                        name,
                        version,
                        description.replace("&", "&amp;").replace("<", "&lt;").replace('"', '\'')));
        String needed = "    <feature version=\"" + version + "\">%s</feature>\n";
        xml.append(needed.formatted("datax-core"));
        plugin.needs().forEach(artifactId -> xml.append(needed.formatted(nameOf(artifactId))));
        return xml + "    <bundle>mvn:io.dataxosgi/" + plugin.artifactId() + "/" + version
                + "</bundle>\n  </feature>\n";
    }

    private static String nameOf(String artifactId) {
        return artifactId.replace("datax-plugin-", "datax-");
    }
}
