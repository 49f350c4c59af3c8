package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** It has no account, as only a client can make one, and asks for none. It also takes TLS, for {@code 127.0.0.1}. */
final class MongodbRecipe implements Recipe {
    private static final String CERTIFY =
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem";
    private static final String TLS =
            "--tlsMode=allowTLS --tlsCertificateKeyFile=server.pem --tlsAllowConnectionsWithoutCertificates";

    @Override
    public Launch setUp(Site site) throws IOException {
        Programs programs = Programs.besideOrFetched(
                Programs.onMachine("mongod"),
                "mongodb",
                "MongoDB is missing: install it, or put micromamba on the PATH");
        Path folder = site.folder();
        Files.createDirectory(folder.resolve("data"));
        Programs.run(folder, programs.command("openssl", CERTIFY));
        Files.writeString(
                folder.resolve("server.pem"),
                Files.readString(folder.resolve("key.pem")) + Files.readString(folder.resolve("ca.pem")));
        String place = "--dbpath=data --bind_ip=127.0.0.1 --nounixsocket --port=" + site.port();
        return new Launch(
                programs, programs.command("mongod", place + " " + TLS, "--tlsCAFile=" + folder.resolve("ca.pem")));
    }

    /** The diagnostic data would be collected every second. */
    @Override
    public Facts facts() {
        List<String> options = List.of(
                "--quiet", "--wiredTigerCacheSizeGB=0.5", "--setParameter=diagnosticDataCollectionEnabled=false");
        return new Facts("mongodb", "datax", "Waiting for connections", "KILL", options);
    }
}
