package io.dataxosgi.kit.file.keys;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The keys that the options of {@code copy} and the name of a file settle for every format of text. */
public final class CopyKeys {
    private static final Map<String, String> COMPRESSIONS =
            Map.of("gz", "gzip", "bz2", "bzip2", "zip", "zip", "zst", "zstd");

    private CopyKeys() {}

    /** A file's extension in lower case, before that of any compression; empty if it has none. */
    public static String extension(String path) {
        String last = lastExtension(path);
        return COMPRESSIONS.containsKey(last) ? lastExtension(path.substring(0, path.lastIndexOf('.'))) : last;
    }

    private static String lastExtension(String path) {
        return path.matches("(?s).*[^/]\\.[a-zA-Z]\\w*")
                ? path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
                : "";
    }

    /** The encoding, and the compression of a file with this name. */
    public static Map<String, Object> ofStreams(Endpoint endpoint, String name) {
        String encoding = endpoint.option("encoding").orElse("UTF-8");
        try {
            Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            throw new JobException(
                    "--encoding " + encoding + " is unknown; use a name such as UTF-8, GBK or windows-1252", e);
        }
        Map<String, Object> parameters = new LinkedHashMap<>(Map.of(TextKeys.ENCODING.name(), encoding));
        Optional.ofNullable(COMPRESSIONS.get(lastExtension(name)))
                .ifPresent(compression -> parameters.put(TextReaderKeys.COMPRESS.name(), compression));
        return parameters;
    }

    /** What follows the format's extension in the names of files with these parameters. Only text is compressed as a whole. */
    public static String endingOf(Config config, FileFormat format) {
        String compression = format.writerParameters().contains(TextWriterKeys.COMPRESS)
                ? config.find(TextWriterKeys.COMPRESS).orElse("")
                : "";
        return COMPRESSIONS.entrySet().stream()
                .filter(entry -> entry.getValue().equalsIgnoreCase(compression))
                .map(entry -> "." + entry.getKey())
                .collect(joining());
    }

    /** The columns to leave as text, in any case; {@code *} stands for all. */
    public static Set<String> textColumns(Endpoint endpoint) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.addAll(endpoint.names("text"));
        return names;
    }
}
