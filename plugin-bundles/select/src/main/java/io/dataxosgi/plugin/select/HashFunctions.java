package io.dataxosgi.plugin.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Digests of bytes, or of any other value's text in UTF-8, in hexadecimal. */
final class HashFunctions {
    static final String NAMES = "md5 sha1 sha256 mask";

    private HashFunctions() {}

    /** Takes the secret of {@code mask}, if the job has one. */
    static Optional<Term> of(Call call, Optional<String> key) {
        try {
            return Optional.ofNullable(
                    switch (call.name()) {
                        case "md5" -> digest(call, MessageDigest.getInstance("MD5")::digest, 32);
                        case "sha1" -> digest(call, MessageDigest.getInstance("SHA-1")::digest, 40);
                        case "sha256" -> digest(call, MessageDigest.getInstance("SHA-256")::digest, 64);
                        case "mask" -> {
                            Mac mac = Mac.getInstance("HmacSHA256");
                            mac.init(new SecretKeySpec(
                                    key.orElseThrow(
                                                    () -> new MistakeException(
                                                            "mask needs a secret; add \"key\": \"${env:MASK_KEY}\" beside columns"))
                                            .getBytes(UTF_8),
                                    mac.getAlgorithm()));
                            yield digest(call, mac::doFinal, 64);
                        }
                        default -> null;
                    });
        } catch (GeneralSecurityException e) {
            throw new JobException("this Java cannot compute " + call.name(), e);
        }
    }

    private static Term digest(Call call, UnaryOperator<byte[]> algorithm, int digits) {
        Term value = call.count(1, 1).get(0);
        Term bytes = value.kind() == Kind.BYTES
                ? value
                : call.casts().to(Kind.BYTES, call.casts().to(Kind.TEXT, value));
        return bytes.map(Kind.TEXT, input -> HexFormat.of().formatHex(algorithm.apply((byte[]) input)))
                .limitedTo(digits, -1);
    }
}
