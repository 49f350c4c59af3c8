package io.dataxosgi.engine.journal;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The target's tables that held rows when an incremental job last ended, each with the names of its watermarks. */
public record FilledTables(Path file) {
    private static final int FORMAT = 1;

    private record Filled(int format, Map<String, List<String>> tables) {
        Filled {
            requireNonNull(tables, "it has no tables");
        }
    }

    public Map<String, List<String>> read() {
        try {
            return StoredJson.read(file, Filled.class, FORMAT)
                    .map(Filled::tables)
                    .orElse(Map.of());
        } catch (IOException | JsonParseException e) {
            throw new JobException("cannot read " + file + " (" + e.getMessage() + "); restore or delete it", e);
        }
    }

    /** For once watermarks were set by hand. */
    public void forget(Predicate<String> watermarks) {
        Map<String, List<String>> tables = new TreeMap<>(read());
        tables.replaceAll(
                (table, names) -> names.stream().filter(watermarks.negate()).toList());
        tables.values().removeIf(List::isEmpty);
        write(tables);
    }

    public void write(Map<String, List<String>> tables) {
        StoredJson.write(file, new Filled(FORMAT, tables), "the watermarks");
    }
}
