package io.dataxosgi.engine.jobfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** One key of DataX's {@code .secret.properties}. The ciphers are weak, but existing jobs were encrypted with them. */
record DecryptionKey(String transformation, Key key) {
    private static final int TRIPLE_DES_BYTES = 24;

    /** Throws {@link IllegalArgumentException} with the reason if there is no such key. */
    static DecryptionKey find(String version, List<Path> files) {
        Path file = files.stream()
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no file of keys; copy DataX's conf/.secret.properties to " + files.get(0)));
        Properties keys = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            keys.load(in);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + file + "; make it readable for this user", e);
        }
        for (String generation : List.of("current.", "last.")) {
            if (version.equals(keys.getProperty(generation + "keyVersion", "").strip())) {
                return rsa(keys, generation + "privateKey", file);
            }
            if (version.equals(
                    keys.getProperty(generation + "service.username", "").strip())) {
                return tripleDes(required(keys, generation + "service.password", file));
            }
        }
        throw new IllegalArgumentException(file + " has no key of version \"" + version
                + "\"; it must be the keyVersion or the service.username of current or last");
    }

    private static DecryptionKey rsa(Properties keys, String name, Path file) {
        String encoded = required(keys, name, file);
        try {
            PKCS8EncodedKeySpec spec =
                    new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(encoded));
            return new DecryptionKey(
                    "RSA/ECB/PKCS1Padding", KeyFactory.getInstance("RSA").generatePrivate(spec));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(name + " in " + file + " is not an RSA key in Base64 PKCS#8", e);
        }
    }

    private static DecryptionKey tripleDes(String password) {
        byte[] bytes = Arrays.copyOf((password + "0".repeat(TRIPLE_DES_BYTES)).getBytes(UTF_8), TRIPLE_DES_BYTES);
        return new DecryptionKey("DESede/ECB/PKCS5Padding", new SecretKeySpec(bytes, "DESede"));
    }

    private static String required(Properties keys, String name, Path file) {
        String value = keys.getProperty(name, "");
        if (value.isBlank()) {
            throw new IllegalArgumentException(file + " lacks " + name + "; add it");
        }
        return value;
    }

    /** Empty if the text was not encrypted with this key. */
    Optional<String> decrypt(String base64) {
        try {
            Cipher cipher = Cipher.getInstance(transformation);
            cipher.init(Cipher.DECRYPT_MODE, key);
            byte[] plain = cipher.doFinal(Base64.getMimeDecoder().decode(base64));
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(plain)).toString());
        } catch (GeneralSecurityException | CharacterCodingException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
