package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What ORC, Parquet and Avro share as formats. */
public abstract class ColumnarFormat extends AbstractFormat {
    final String name;
    private final List<String> codecs;

    /** Takes the words of its {@code compress}, and the keys that only this format has. */
    protected ColumnarFormat(
            String name,
            String description,
            List<String> codecs,
            List<Parameter<?>> ownReader,
            List<Parameter<?>> ownWriter) {
        super(
                description,
                Settings.joined(HiveKeys.COLUMNAR_READER, ownReader),
                Settings.joined(HiveKeys.COLUMNAR_WRITER, ownWriter));
        this.name = name;
        this.codecs = codecs;
    }

    protected abstract ColumnarFile open(InputFile file, Config config, Context context) throws IOException;

    /** Lays columns out in a file. */
    protected abstract ColumnarTable table(List<HiveType> columns, Config config);

    /** The table as the job declares it; empty if it is to have the source's columns. */
    protected Optional<ColumnarTable> declaredTable(Config config) {
        List<HiveType> columns = HiveType.declared(config);
        return columns.isEmpty() ? Optional.empty() : Optional.of(table(columns, config));
    }

    /** The digits of a second in a timestamp whose type is taken from the source. */
    protected abstract int secondDigits();

    /** Jobs often carry keys of text, with any value, which have no effect here. */
    @Override
    public void validateReader(Config config, Validation validation) {
        DeclaredColumn.validate(config, validation);
    }

    @Override
    public Input input(Config config, Context context) {
        return input(config, context, false);
    }

    final ColumnarInput input(Config config, Context context, boolean asWritten) {
        return new ColumnarInput(name, file -> open(file, config, context), config, context, asWritten);
    }

    /** A table shows rows as they come, so a damaged file must fail before the first. */
    @Override
    public Map<String, Object> copyFrom(Endpoint endpoint, List<InputFile> files, Context context) throws IOException {
        if (!endpoint.goesToFiles()) {
            ColumnarInput input = input(endpoint.config(Map.of()), context, false);
            for (InputFile file : files) {
                input.readThrough(file);
            }
        }
        return Map.of();
    }

    @Override
    public Map<String, Object> copyTo(Endpoint endpoint) {
        return Map.of(HiveKeys.COMPRESS.name(), "snappy");
    }

    @Override
    public void validateWriter(Config config, Validation validation) {
        if (!codecs.contains(HiveKeys.codec(config))) {
            validation.error(config.place(HiveKeys.COMPRESS), name + " takes one of " + String.join(", ", codecs));
        }
        validateColumns(config, validation);
    }

    protected void validateColumns(Config config, Validation validation) {
        Set<String> names = new HashSet<>();
        for (Config column : config.get(HiveKeys.COLUMN)) {
            if (!names.add(column.get(HiveKeys.NAME).toLowerCase(Locale.ROOT))) {
                validation.error(column.place(HiveKeys.NAME), "another column has this name; Hive is blind to case");
            }
        }
        HiveType.validate(config, validation);
    }

    @Override
    public Optional<Output> output(Config config) {
        return Optional.of(new ColumnarOutput(this, config, new HashMap<>()));
    }
}
