package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.CopyKeys;
import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextKeys;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.column.InferredColumns;
import io.dataxosgi.kit.format.stream.Compression;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Kind;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** JSON. Its two layouts are read alike. */
public abstract class JsonFormat extends AbstractFormat {
    private final boolean array;

    JsonFormat(boolean array, String description) {
        super(description, JsonKeys.READER, JsonKeys.WRITER);
        this.array = array;
    }

    /** The format {@code jsonl}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("jsonl")
    public static final class Lines extends JsonFormat {
        public Lines() {
            super(false, "JSON Lines: an object on each line.");
        }
    }

    /** The format {@code json}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("json")
    public static final class Array extends JsonFormat {
        public Array() {
            super(true, "One array of objects, of any size. JSON Lines are read too.");
        }
    }

    @Override
    public void validateReader(Config config, Validation validation) {
        JsonInput.validate(config, validation);
    }

    @Override
    public Input input(Config config, Context context) {
        return new JsonInput(config, context);
    }

    @Override
    public void validateWriter(Config config, Validation validation) {
        Compression.validateForWriting(config, validation);
        if (Settings.checkCharset(config, validation)
                && !Settings.charset(config).equals(UTF_8)) {
            validation.error(config.place(TextKeys.ENCODING), "JSON is written in UTF-8; remove encoding");
        }
    }

    @Override
    public Optional<Output> output(Config config) {
        return Optional.of(new JsonOutput(config, array));
    }

    /** Reads the files to their ends, so that no late key is missed, and no late value meets a type that is too narrow. */
    @Override
    public Map<String, Object> copyFrom(Endpoint endpoint, List<InputFile> files, Context context) throws IOException {
        Map<String, Object> parameters =
                new LinkedHashMap<>(CopyKeys.ofStreams(endpoint, files.get(0).label()));
        Set<String> asText = CopyKeys.textColumns(endpoint);
        endpoint.targetColumns().stream()
                .filter(column -> column.kind() == Kind.TEXT)
                .forEach(column -> asText.add(column.name()));
        KeyInference keys = new KeyInference(name -> !asText.contains("*") && !asText.contains(name));
        JsonInput input = new JsonInput(endpoint.config(parameters), context);
        for (InputFile file : files) {
            input.scan(file, keys, true);
        }
        List<Map<String, Object>> columns = keys.columns();
        if (columns.isEmpty()) {
            throw new JobException(endpoint.location() + " has no row with a key, so copy cannot tell its columns");
        }
        for (Map<String, Object> column : columns) {
            if (endpoint.targetColumns().stream()
                    .anyMatch(target ->
                            target.kind() == Kind.BYTES && target.name().equalsIgnoreCase(Names.of(column)))) {
                column.put("type", "bytes");
            }
        }
        endpoint.note("Inferred: " + InferredColumns.of(columns, Map.of()));
        parameters.put(JsonKeys.COLUMN.name(), columns);
        parameters.put(TextReaderKeys.TRUST_SETTINGS.name(), true);
        return parameters;
    }

    @Override
    public Map<String, Object> copyTo(Endpoint endpoint) {
        Map<String, Object> parameters = new LinkedHashMap<>(CopyKeys.ofStreams(endpoint, endpoint.location()));
        // That option is for a source of text.
        parameters.remove(TextKeys.ENCODING.name());
        parameters.put(JsonKeys.NEST_JSON.name(), true);
        parameters.put(JsonKeys.BYTE_ENCODING.name(), "hex");
        return parameters;
    }
}
