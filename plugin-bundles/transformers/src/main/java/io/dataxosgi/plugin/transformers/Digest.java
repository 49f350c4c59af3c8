package io.dataxosgi.plugin.transformers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Transformer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.osgi.service.component.annotations.Component;

/** Replaces a text by the hexadecimal digest of its UTF-8 bytes. */
@Component(service = Transformer.class)
@DataxPlugin("dx_digest")
public final class Digest extends ColumnTransformer {
    public Digest() {
        super("Replaces a column's text by its MD5 or SHA-1 digest.", "algorithm", "case");
    }

    @Override
    Operation compile(Settings settings) {
        boolean md5 = settings.choice(0, "md5", "sha1").equals("md5");
        boolean upper = settings.choice(1, "toUpperCase", "toLowerCase").equals("toUpperCase");
        if (md5) {
            warnUnlessSpelled(settings, 0, "md5", "a SHA-1 digest");
        }
        if (upper) {
            warnUnlessSpelled(settings, 1, "toUpperCase", "lower case");
        }
        MessageDigest digest = digest(md5 ? "MD5" : "SHA-1");
        byte[] digits = (upper ? "0123456789ABCDEF" : "0123456789abcdef").getBytes(UTF_8);
        byte[] hex = new byte[2 * digest.getDigestLength()];
        return Operation.nullAsEmpty((text, from, end, out) -> {
            digest.update(text, from, end - from);
            byte[] sum = digest.digest();
            for (int i = 0; i < sum.length; i++) {
                hex[2 * i] = digits[sum[i] >> 4 & 15];
                hex[2 * i + 1] = digits[sum[i] & 15];
            }
            out.write(hex);
        });
    }

    private static void warnUnlessSpelled(Settings settings, int index, String word, String dataxResult) {
        if (!settings.text(index).equals(word)) {
            settings.warnings()
                    .accept("\"" + settings.text(index) + "\" is read as \"" + word + "\", whereas DataX gives "
                            + dataxResult + " for this spelling; the digests differ from those it wrote");
        }
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException("this Java runtime does not offer " + algorithm, e);
        }
    }
}
