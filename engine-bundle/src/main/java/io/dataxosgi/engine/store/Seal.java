package io.dataxosgi.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts what has secrets and must be kept in the state folder. The key is in a file outside it, made at the first use. */
public final class Seal {
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    /** Both are in Base64. */
    public record Sealed(String nonce, String cipherText) {}

    private final Path keyFile;

    public Seal(Path keyFile) {
        this.keyFile = keyFile;
    }

    public synchronized Sealed close(String text) {
        try {
            if (!Files.exists(keyFile)) {
                PrivateFiles.replaceDurably(keyFile, out -> out.write(random(KEY_BYTES)));
            }
            byte[] nonce = random(NONCE_BYTES);
            byte[] cipherText = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(text.getBytes(UTF_8));
            return new Sealed(
                    Base64.getEncoder().encodeToString(nonce),
                    Base64.getEncoder().encodeToString(cipherText));
        } catch (IOException | GeneralSecurityException e) {
            throw new JobException("cannot keep a key in " + keyFile + ": " + e + "; let the server write there", e);
        }
    }

    public String open(Sealed sealed) {
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, Base64.getDecoder().decode(sealed.nonce()));
            return new String(cipher.doFinal(Base64.getDecoder().decode(sealed.cipherText())), UTF_8);
        } catch (IOException | GeneralSecurityException e) {
            throw new JobException("its key is not in " + keyFile + "; put that file back, or start the job anew", e);
        }
    }

    private Cipher cipher(int mode, byte[] nonce) throws IOException, GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(Files.readAllBytes(keyFile), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
