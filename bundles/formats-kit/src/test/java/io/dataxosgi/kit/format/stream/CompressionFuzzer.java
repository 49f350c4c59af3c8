package io.dataxosgi.kit.format.stream;

import io.dataxosgi.spi.JobException;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** For {@code itests/fuzz}: damaged compressed data fails only in the ways that are worded for the user. */
public final class CompressionFuzzer {
    private static final int MOST_BYTES = 1 << 16;

    private CompressionFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        for (Compression compression : Compression.values()) {
            try {
                compression.unpack(
                        "in",
                        new ByteArrayInputStream(input),
                        (name, text) -> text.readNBytes(MOST_BYTES).length < MOST_BYTES);
            } catch (IOException | JobException refused) {
                // TextInput words the first.
            }
        }
    }
}
