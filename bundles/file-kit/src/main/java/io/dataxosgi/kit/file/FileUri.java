package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Parameter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A path of a job file, as {@code scheme://authority/path} or as a local one. Unlike in a strict URI, nothing in it is
 * escaped, and {@code ?} is a wildcard.
 */
public record FileUri(String scheme, String authority, String path) {
    public static final Parameter<String> FILE_FORMAT = Parameter.text(
                    "fileFormat",
                    "The name of a format, such as csv, jsonl, parquet, orc, avro or xlsx. Its keys join these.")
            .required();

    private static final Pattern FORM = Pattern.compile("(?s)([a-zA-Z][\\w+.-]*)://([^/]*)(.*)");

    public static FileUri of(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? new FileUri(
                        parts.group(1).toLowerCase(Locale.ROOT),
                        parts.group(2),
                        parts.group(3).isEmpty() ? "/" : parts.group(3))
                : new FileUri("file", "", text);
    }

    /** The authority is part of every message and watermark. */
    public void validate(String place, Validation validation) {
        if (authority.contains("@")) {
            validation.error(place, "cannot hold a user or a password; give them in the keys of the store " + scheme);
        }
    }

    /** For a location that a catalog gives, with Hadoop's names for the stores. */
    public static FileUri ofLocation(String location) {
        return of(location.replaceFirst("(?i)^file:(//)?(?=/)", "")
                .replaceFirst("(?i)^s3[an]:", "s3:")
                .replaceFirst("(?<=[^/])/+$", ""));
    }
}
