package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextKeys;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.stream.Compression;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import java.util.Optional;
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
}
