package io.dataxosgi.kit.format;

import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileFormat;
import java.util.List;

/** A format with other keys for reading than for writing. Its spec shows both, as {@code reader} and {@code writer}. */
public abstract class AbstractFormat implements FileFormat {
    private final String description;
    private final List<Parameter<?>> reader;
    private final List<Parameter<?>> writer;

    protected AbstractFormat(String description, List<Parameter<?>> reader, List<Parameter<?>> writer) {
        this.description = description;
        this.reader = reader;
        this.writer = writer;
    }

    @Override
    public final PluginSpec spec() {
        return PluginSpec.of(
                description,
                Parameter.object("reader", "", reader.toArray(new Parameter<?>[0])),
                Parameter.object("writer", "", writer.toArray(new Parameter<?>[0])));
    }

    @Override
    public final List<Parameter<?>> readerParameters() {
        return reader;
    }

    @Override
    public final List<Parameter<?>> writerParameters() {
        return writer;
    }
}
