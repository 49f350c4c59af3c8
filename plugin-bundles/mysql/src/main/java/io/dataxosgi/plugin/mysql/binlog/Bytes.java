package io.dataxosgi.plugin.mysql.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** A position in the bytes of an event. Numbers have their lowest byte first, unless a method says otherwise. */
final class Bytes {
    final byte[] array;
    final int end;
    int at;

    Bytes(byte[] array, int start, int end) {
        this.array = array;
        this.at = start;
        this.end = end;
    }

    static long little(byte[] array, int start, int length) {
        long value = 0;
        for (int i = length - 1; i >= 0; i--) {
            value = value << 8 | (array[start + i] & 0xff);
        }
        return value;
    }

    /** With its highest byte first. */
    static long big(byte[] array, int start, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value = value << 8 | (array[start + i] & 0xff);
        }
        return value;
    }

    boolean hasMore() {
        return at < end;
    }

    /** Returns where the bytes start that it passes. */
    int skip(int length) {
        Objects.checkFromIndexSize(at, length, end);
        at += length;
        return at - length;
    }

    long number(int length) {
        return little(array, skip(length), length);
    }

    int next() {
        return (int) number(1);
    }

    /** A number whose first byte says how long it is. */
    long packed() {
        int first = next();
        return switch (first) {
            case 252 -> number(2);
            case 253 -> number(3);
            case 254 -> number(8);
            default -> first;
        };
    }

    /** Passes so many bytes, and gives them. */
    Bytes part(long length) {
        int start = skip(Math.toIntExact(length));
        return new Bytes(array, start, at);
    }

    byte[] rest() {
        return Arrays.copyOfRange(array, skip(end - at), end);
    }

    String text(long length) {
        return new String(part(length).rest(), UTF_8);
    }
}
