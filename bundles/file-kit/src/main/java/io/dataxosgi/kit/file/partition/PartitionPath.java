package io.dataxosgi.kit.file.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of partitions' folders, as Hive spells them. */
public final class PartitionPath {
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final String ESCAPED = "\"#%'*/:=?\\\177{[]^";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private PartitionPath() {}

    public static String folder(String column, @Nullable String value) {
        return escape(column) + "=" + (value == null ? NULL : escape(value));
    }

    public static boolean isFolder(String name) {
        return name.indexOf('=') > 0;
    }

    /** The values of the unbroken run of partitions in which a file lies. */
    public static Map<String, @Nullable String> valuesAbove(String file) {
        String[] names = file.split("/");
        int first = names.length - 1;
        while (first > 0 && isFolder(names[first - 1])) {
            first--;
        }
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (int level = first; level < names.length - 1; level++) {
            String[] parts = names[level].split("=", 2);
            values.put(unescape(parts[0]), parts[1].equals(NULL) ? null : unescape(parts[1]));
        }
        return values;
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next < ' ' || ESCAPED.indexOf(next) >= 0) {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
            } else {
                escaped.append(next);
            }
        }
        return escaped.toString();
    }

    /** Hive escapes only ASCII, but DuckDB and Arrow the bytes of any character. */
    private static String unescape(String text) {
        return ESCAPES.matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(
                        new String(HexFormat.of().withPrefix("%").parseHex(run.group()), UTF_8)));
    }
}
