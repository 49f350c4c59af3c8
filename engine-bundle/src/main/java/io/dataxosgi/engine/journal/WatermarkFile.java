package io.dataxosgi.engine.journal;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Watermark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** An incremental job's watermarks, in its folder of state. */
public record WatermarkFile(Path file) {
    private static final int FORMAT = 1;

    private record Marks(int format, Map<String, Watermark> marks) {
        Marks {
            requireNonNull(marks, "it has no marks");
        }
    }

    public Map<String, Watermark> read() {
        try {
            return new TreeMap<>(
                    StoredJson.read(file, Marks.class, FORMAT).map(Marks::marks).orElse(Map.of()));
        } catch (IOException | JsonParseException e) {
            throw new JobException(
                    "cannot read the watermarks in " + file + " (" + e.getMessage()
                            + "); restore the file, or delete it to read everything again",
                    e);
        }
    }

    public void write(Map<String, Watermark> marks) {
        StoredJson.write(file, new Marks(FORMAT, marks), "the watermarks");
    }
}
