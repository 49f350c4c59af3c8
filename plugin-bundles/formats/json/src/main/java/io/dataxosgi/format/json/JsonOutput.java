package io.dataxosgi.format.json;

import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.kit.format.stream.LineOutput;
import io.dataxosgi.kit.format.stream.LineWriter;
import io.dataxosgi.kit.format.stream.RecordRange;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** JSON as a writer's output: each row is an object on a line of its own. */
final class JsonOutput extends LineOutput {
    private static final int MAX_ROW_SIZE = 1 << 30;

    private final boolean array;

    /** Takes whether the lines make up one array. */
    JsonOutput(Config config, boolean array) {
        super(config);
        this.array = array;
    }

    @Override
    public boolean hasParts() {
        return !array && super.hasParts();
    }

    @Override
    protected List<String> header(List<String> sourceNames) {
        // In Hive's jobs, each column is an object with a name.
        List<String> listed =
                config.has(TextWriterKeys.HEADER) || !(config.values().get("column") instanceof List)
                        ? config.get(JsonKeys.KEYS)
                        : Traits.of(config).columns();
        List<String> keys = listed.isEmpty() ? sourceNames : listed;
        if (keys.isEmpty()) {
            throw config.error(
                    JsonKeys.KEYS, "the names of the source's columns are not known; list the keys in header");
        }
        if (Set.copyOf(keys).size() < keys.size()) {
            throw config.error(
                    JsonKeys.KEYS, "two of the columns " + keys + " have the same name; list distinct keys in header");
        }
        if (!keys.containsAll(config.get(JsonKeys.NESTED))) {
            throw config.error(JsonKeys.NESTED, "each must be one of the keys " + keys);
        }
        return keys;
    }

    @Override
    protected LineWriter writer(
            LineWriter.Parts parts, List<Schema.Column> columns, boolean continued, WriteContext context)
            throws IOException {
        return new JsonRowWriter(columns, config, array && !continued, parts, context);
    }

    @Override
    public Optional<FileFormat.Verifier> verifier() {
        return Optional.of(this);
    }

    /** Rows are compared as the text that they are written as. */
    @Override
    public List<Schema.Column> compared(List<Schema.Column> source) {
        return texts(List.of("row"));
    }

    @Override
    protected void cut(String name, InputStream utf8, boolean wholeFile, RowSender out) throws IOException {
        RowCutter rows =
                new RowCutter(name, utf8, array && wholeFile ? "array" : "lines", MAX_ROW_SIZE, RecordRange.ALL);
        while (rows.next()) {
            out.add(rows.text());
            out.send();
        }
    }
}
