package io.dataxosgi.plugin.file;

import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** What both sides of a {@code copy} make of an address. */
record CopyAddress(Endpoint endpoint, Context context) {
    private static final Map<String, String> FORMATS =
            Map.of("tsv", "csv", "tab", "csv", "txt", "csv", "ndjson", "jsonl", "xlsm", "xlsx", "excel", "xlsx");

    /** The login and the other keys of its store. */
    Map<String, Object> storeKeys() throws Exception {
        FileStore store =
                context.plugin(FileStore.class, FileUri.of(endpoint.location()).scheme(), endpoint.location());
        return new LinkedHashMap<>(store.parametersFor(endpoint, context));
    }

    /** The name of the format that an extension or an option means. */
    static String formatName(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return FORMATS.getOrDefault(lower, lower);
    }

    boolean isFormat(String extension) {
        try {
            format(extension, "");
            return true;
        } catch (JobException e) {
            return false;
        }
    }

    FileFormat format(String word, String option) {
        try {
            return context.plugin(FileFormat.class, formatName(word), endpoint.location());
        } catch (JobException e) {
            throw new JobException(e.getMessage() + "; to name the format, give " + option, e);
        }
    }
}
