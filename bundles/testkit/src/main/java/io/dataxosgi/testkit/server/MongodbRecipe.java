package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** It has no account, as only a client can make one, and asks for none. It also takes TLS, for {@code 127.0.0.1}. */
final class MongodbRecipe implements Recipe {
    @Override
    public Programs programs(Path folder) throws IOException {
        Optional<Path> mongod = Programs.onMachine("mongod");
        return mongod.isPresent()
                ? Programs.beside(mongod.get())
                : Programs.fromCondaForge(
                        "mongodb", Programs.cache(), "MongoDB is missing: install it, or put micromamba on the PATH");
    }

    @Override
    public void initialize(Programs programs, Path folder, String username, String password) throws IOException {
        Files.createDirectory(folder.resolve("data"));
        List<String> command = new ArrayList<>(List.of(programs.get("openssl").toString()));
        command.addAll(List.of(
                "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem"
                        .split(" ")));
        Programs.run(folder, command);
        Files.writeString(
                folder.resolve("server.pem"),
                Files.readString(folder.resolve("key.pem")) + Files.readString(folder.resolve("ca.pem")));
    }

    @Override
    public List<String> command(Programs programs, Path folder, int port) throws IOException {
        return List.of(
                programs.get("mongod").toString(),
                "--dbpath=" + folder.resolve("data"),
                "--port=" + port,
                "--bind_ip=127.0.0.1",
                "--nounixsocket",
                "--tlsMode=allowTLS",
                "--tlsCertificateKeyFile=" + folder.resolve("server.pem"),
                "--tlsCAFile=" + folder.resolve("ca.pem"),
                "--tlsAllowConnectionsWithoutCertificates");
    }

    /** The diagnostic data would be collected every second. */
    @Override
    public Facts facts() {
        return new Facts(
                "mongodb",
                "datax",
                "Waiting for connections",
                "KILL",
                List.of(
                        "--quiet",
                        "--wiredTigerCacheSizeGB=0.5",
                        "--setParameter=diagnosticDataCollectionEnabled=false"));
    }
}
