package io.dataxosgi.format.text;

import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.text.TextInput;
import io.dataxosgi.kit.format.text.TextOutput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Delimited text. Its three styles differ only in how they are written. */
public abstract class TextFormat extends AbstractFormat {
    /** DataX's writers declare its default, the word "null", in its place. No reader takes that for a null unless told. */
    private static final Parameter<String> NULL_FORMAT = Parameter.text(
                    TextWriterKeys.NULL_FORMAT.name(),
                    "The text to write for null, such as \"\" or \"\\\\N\". Give the files' reader the same.")
            .requiredButMayBeEmpty();

    private final String style;

    TextFormat(String style, String description) {
        super(description, style.equals("sql") ? List.of() : TextReaderKeys.ALL, writerKeys(style));
        this.style = style;
    }

    private static List<Parameter<?>> writerKeys(String style) {
        List<Parameter<?>> keys = new ArrayList<>(TextWriterKeys.ALL);
        if (!style.equals("sql")) {
            keys.set(keys.indexOf(TextWriterKeys.NULL_FORMAT), NULL_FORMAT);
        }
        return List.copyOf(keys);
    }

    /** The format {@code csv}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("csv")
    public static final class Csv extends TextFormat {
        public Csv() {
            super("csv", "Delimited text, written with quotes where a value needs them.");
        }
    }

    /** The format {@code text}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("text")
    public static final class Plain extends TextFormat {
        public Plain() {
            super("text", "Delimited text, read as csv is, and written with no quotes.");
        }
    }

    /** The format {@code sql}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("sql")
    public static final class Sql extends TextFormat {
        public Sql() {
            super("sql", "A script of INSERT statements. It is only written.");
        }

        @Override
        public void validateReader(Config config, Validation validation) {
            validation.error(config.place(), "the format sql is only written; choose another");
        }
    }

    @Override
    public void validateReader(Config config, Validation validation) {
        TextInput.validate(config, validation);
    }

    @Override
    public Input input(Config config, Context context) {
        return new TextInput(config, false, context);
    }

    @Override
    public void validateWriter(Config config, Validation validation) {
        text(config).validate(validation);
    }

    @Override
    public Optional<Output> output(Config config) {
        return Optional.of(text(config));
    }

    private TextOutput text(Config config) {
        return new TextOutput(config, style, config.get(TextWriterKeys.NULL_FORMAT), null);
    }

    @Override
    public Map<String, Object> copyFrom(Endpoint endpoint, List<InputFile> files, Context context) throws IOException {
        return new CopyParameters(endpoint).forReader(files, context);
    }

    @Override
    public Map<String, Object> copyTo(Endpoint endpoint) {
        return new CopyParameters(endpoint).forWriter();
    }
}
