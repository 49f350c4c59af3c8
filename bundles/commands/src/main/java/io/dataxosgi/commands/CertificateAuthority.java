package io.dataxosgi.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A cluster's own certificate authority, with the keys that it has issued. The JDK makes certificates only through keytool. */
record CertificateAuthority(Path file) {
    /** The files' rights protect the keys. The format merely demands a password. */
    private static final String PASSWORD = "datax-cluster";

    private static final String ALIAS = "authority";
    private static final Path KEYTOOL = Path.of(System.getProperty("java.home"), "bin", "keytool");
    private static final String KEY_OPTIONS =
            "-J-XX:TieredStopAtLevel=1 -genkeypair -storetype PKCS12 -keyalg EC -startdate -1d -validity 10950";

    /** Takes up the one in the folder, so that a cluster can grow, or else makes one. */
    static CertificateAuthority in(Path folder) throws IOException, InterruptedException {
        CertificateAuthority authority =
                new CertificateAuthority(Files.createDirectories(folder).resolve("authority.p12"));
        if (!Files.exists(authority.file())) {
            if (Files.exists(folder.resolve("node-1"))) {
                throw new JobException(
                        folder
                                + " has the nodes of a cluster, but not its authority.p12; put that back, or choose a new folder");
            }
            authority.generate(ALIAS, "datax cluster " + UUID.randomUUID(), "-ext", "bc:c");
        }
        return authority;
    }

    /** Writes a node's key, and the authority's certificate as the only one to trust. */
    void writeKeys(String address, Path target) throws IOException, GeneralSecurityException, InterruptedException {
        if (!load().containsAlias(address)) {
            generate(address, address, "-signer", ALIAS, "-ext", "eku=serverAuth,clientAuth");
        }
        KeyStore all = load();
        KeyStore own = KeyStore.getInstance("PKCS12");
        own.load(null, null);
        char[] password = PASSWORD.toCharArray();
        own.setKeyEntry("node", all.getKey(address, password), password, all.getCertificateChain(address));
        own.setCertificateEntry(ALIAS, all.getCertificate(ALIAS));
        store(own, target);
    }

    private KeyStore load() throws IOException, GeneralSecurityException {
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }

    /** A temporary file is for its owner alone from the start. */
    private static void store(KeyStore keys, Path target) throws IOException, GeneralSecurityException {
        Path draft = Files.createTempFile(requireNonNull(target.getParent()), "keys", ".tmp");
        try (OutputStream out = Files.newOutputStream(draft)) {
            keys.store(out, PASSWORD.toCharArray());
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Works on a copy in a private folder, as keytool makes a file that all may read. */
    private void generate(String alias, String name, String... options) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(requireNonNull(file.getParent()), "keys");
        Path draft = scratch.resolve("draft.p12");
        try {
            if (Files.exists(file)) {
                Files.copy(file, draft);
            }
            List<String> command = new ArrayList<>(List.of(KEYTOOL.toString(), "-keystore", draft.toString()));
            command.addAll(List.of(KEY_OPTIONS.split(" ")));
            command.addAll(List.of("-storepass", PASSWORD, "-alias", alias, "-dname", "CN=" + name));
            command.addAll(List.of(options));
            Process keytool =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            keytool.getOutputStream().close();
            String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
            if (keytool.waitFor() != 0) {
                throw new IOException(said.strip());
            }
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
            Files.delete(scratch);
        }
    }
}
