package io.dataxosgi.kit.file;

import io.dataxosgi.spi.config.Config;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells from a writer's parameters whether dividing a file among tasks would change what it does. */
final class PeerWriter {
    private static final Pattern KEEPS_BY_ORDER = Pattern.compile("(?i)update|upsert|replace|ignore");

    /** A list of names, or a range. */
    private static final Pattern SEVERAL_TABLES = Pattern.compile(",|\\[\\d+-\\d+]");

    private PeerWriter() {}

    static boolean needsWholeFiles(Config writer) {
        Map<String, Object> values = writer.values();
        // The order of rows with one key decides which is kept.
        return KEEPS_BY_ORDER.matcher(String.valueOf(values.get("writeMode"))).find()
                // Not every format can be joined from parts.
                || "single".equalsIgnoreCase(String.valueOf(values.get("naming")))
                // Several tables pair with the reader's tasks.
                || namesSeveralTables(values.get("connection"));
    }

    private static boolean namesSeveralTables(@Nullable Object connection) {
        if (connection instanceof List<?> entries) {
            return entries.size() > 1 || entries.stream().anyMatch(PeerWriter::namesSeveralTables);
        }
        return connection instanceof Map<?, ?> entry
                && SEVERAL_TABLES.matcher(String.valueOf(entry.get("table"))).find();
    }
}
