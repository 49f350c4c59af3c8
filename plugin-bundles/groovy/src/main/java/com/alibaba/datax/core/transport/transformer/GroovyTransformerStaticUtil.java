package com.alibaba.datax.core.transport.transformer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Digests of a text's UTF-8 bytes, in lower-case hexadecimal. */
public final class GroovyTransformerStaticUtil {
    private GroovyTransformerStaticUtil() {}

    public static String md5(String text) throws NoSuchAlgorithmException {
        return digest("MD5", text);
    }

    public static String sha1(String text) throws NoSuchAlgorithmException {
        return digest("SHA-1", text);
    }

    private static String digest(String algorithm, String text) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    }
}
