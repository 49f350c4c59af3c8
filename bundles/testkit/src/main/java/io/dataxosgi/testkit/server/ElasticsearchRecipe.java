package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Elasticsearch 7.17 from its makers' jars, with no security and none of its modules. */
final class ElasticsearchRecipe implements Recipe {
    private static final String NODE = "ElasticsearchNode.source";

    private static final String COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";

    @Override
    public Launch setUp(Site site) throws IOException {
        Path prefix = Files.createDirectories(Programs.cache().resolve("elasticsearch"));
        Path done = prefix.resolve(".installed");
        if (!Files.exists(done)) {
            Programs.copy("elasticsearch-pom.xml", prefix.resolve("pom.xml"));
            Programs.install(
                    prefix, "Elasticsearch is missing: put mvn on the PATH", "mvn", "-B -DoutputDirectory=lib", COPY);
            Files.writeString(done, "");
        }
        Programs.copy(NODE, site.folder().resolve(NODE));
        Programs jdk = new Programs(Path.of(System.getProperty("java.home"), "bin"));
        String options = "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC --source 17";
        return new Launch(
                jdk, jdk.command("java", options, "-cp", prefix + "/lib/*", NODE, Integer.toString(site.port())));
    }

    @Override
    public Facts facts() {
        return new Facts("elasticsearch", "", "Ready for connections", "KILL", List.of());
    }
}
