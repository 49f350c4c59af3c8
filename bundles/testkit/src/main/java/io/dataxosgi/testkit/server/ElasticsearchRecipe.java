package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Elasticsearch 7.17 from its makers' jars, with no security and none of its modules. */
final class ElasticsearchRecipe implements Recipe {
    private static final String NODE = "ElasticsearchNode.source";

    private final Path prefix = Programs.cache().resolve("elasticsearch");

    @Override
    public Programs programs(Path folder) throws IOException {
        String missing = "Elasticsearch is missing: put mvn on the PATH";
        Path done = prefix.resolve(".installed");
        if (!Files.exists(done)) {
            Programs.copy(
                    "elasticsearch-pom.xml", Files.createDirectories(prefix).resolve("pom.xml"));
            Programs.install(
                    prefix,
                    missing,
                    "mvn",
                    "-B -DoutputDirectory=lib",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies");
            Files.writeString(done, "");
        }
        return new Programs(Path.of(System.getProperty("java.home"), "bin"));
    }

    @Override
    public void initialize(Programs programs, Path folder, String username, String password) throws IOException {
        Programs.copy(NODE, folder.resolve(NODE));
    }

    @Override
    public List<String> command(Programs programs, Path folder, int port) throws IOException {
        return List.of(
                programs.get("java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                prefix.resolve("lib") + "/*",
                "--source",
                "17",
                NODE,
                Integer.toString(port));
    }

    @Override
    public Facts facts() {
        return new Facts("elasticsearch", "", "Ready for connections", "KILL", List.of());
    }
}
