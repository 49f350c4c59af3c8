package io.dataxosgi.plugin.transformers;

import io.dataxosgi.spi.row.DataException;

/** A run of UTF-16 units, which is how DataX counts positions. It is clipped at the end of the text. */
record Span(int start, int length) {
    /** Reads the first two settings. */
    static Span of(Settings settings) {
        return new Span(settings.integer(0, Integer.MAX_VALUE), settings.integer(1, Integer.MAX_VALUE));
    }

    String in(String text) {
        return text.substring(from(text), to(text));
    }

    String replace(String text, String replacement) {
        return text.substring(0, from(text)) + replacement + text.substring(to(text));
    }

    private int from(String text) {
        if (start > text.length()) {
            throw new DataException(
                    "text too short", "the start is " + start + ", but the text has " + text.length() + " characters");
        }
        return boundary(text, start);
    }

    private int to(String text) {
        return boundary(text, (int) Math.min(text.length(), (long) start + length));
    }

    /** Half of a surrogate pair has no encoding, and would reach the target as a question mark. */
    private static int boundary(String text, int position) {
        if (position < text.length() && Character.isLowSurrogate(text.charAt(position))) {
            throw new DataException(
                    "cut inside a character",
                    "position " + position + " is in the middle of a character that counts as two, such as an emoji");
        }
        return position;
    }
}
