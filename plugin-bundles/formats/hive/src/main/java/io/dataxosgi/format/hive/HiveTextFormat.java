package io.dataxosgi.format.hive;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.columnar.FormatCheck;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.text.TextInput;
import io.dataxosgi.kit.format.text.TextOutput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Hive's text tables. A file's extension gives its compression, null is empty, and {@code column} may give types. */
public abstract class HiveTextFormat extends AbstractFormat {
    private static final List<Parameter<?>> WRITER = Settings.joined(
            List.of(HiveKeys.COLUMN, TextWriterKeys.COMPRESS, HiveKeys.NULL_FORMAT), HiveKeys.TEXT_WRITER);

    private final String style;

    HiveTextFormat(String style) {
        super("The format " + style + " as Hive's tables hold it.", TextReaderKeys.ALL, WRITER);
        this.style = style;
    }

    /** The format {@code hivetext}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("hivetext")
    public static final class Plain extends HiveTextFormat {
        public Plain() {
            super("text");
        }
    }

    /** The format {@code hivecsv}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("hivecsv")
    public static final class Csv extends HiveTextFormat {
        public Csv() {
            super("csv");
        }
    }

    @Override
    public void validateReader(Config config, Validation validation) {
        TextInput.validate(config, validation);
    }

    /** A table's folder may by mistake hold one of Hive's other formats. */
    @Override
    public Input input(Config config, Context context) {
        FormatCheck check = new FormatCheck(FormatCheck.TEXT, config);
        return new TextInput(config, true, context) {
            @Override
            public void probe(InputFile file) throws IOException {
                check.expect(file);
                super.probe(file);
            }

            @Override
            public void read(InputFile file, State split, RowSender out) throws IOException {
                check.expect(file);
                super.read(file, split, out);
            }
        };
    }

    @Override
    public void validateWriter(Config config, Validation validation) {
        text(config).validate(validation);
        HiveType.validate(config, validation);
    }

    @Override
    public Optional<Output> output(Config config) {
        return Optional.of(text(config));
    }

    private TextOutput text(Config config) {
        return new TextOutput(
                config,
                style,
                config.get(HiveKeys.NULL_FORMAT),
                config.get(HiveKeys.COLUMN).isEmpty()
                        ? null
                        : context -> new HiveTyping(HiveType.declared(config), context));
    }
}
