package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What the reader and the writer share: the store and the format that a job's keys choose. */
public abstract class FileConnector implements Plugin {
    /** The key that messages about the files name. */
    final Parameter<?> pathKey;

    private final Parameter<?> formatKey;

    FileConnector(Parameter<?> pathKey, Parameter<?> formatKey) {
        this.pathKey = pathKey;
        this.formatKey = formatKey;
    }

    /** The name of the store. */
    protected String scheme(Config config) {
        return "file";
    }

    /** Empty if the store's own keys say where it is. */
    protected String authority(Config config) {
        return "";
    }

    /** In lower case. */
    protected String formatName(Config config) {
        return config.get(formatKey).toString().toLowerCase(Locale.ROOT);
    }

    abstract List<Parameter<?>> parametersOf(FileFormat format);

    @Override
    public final List<Parameter<?>> uses(Config config, Context context) {
        List<Parameter<?>> added = new ArrayList<>(store(config, context).spec().parameters());
        added.addAll(parametersOf(format(config, context)));
        return added;
    }

    final FileStore store(Config config, Context context) {
        return context.plugin(FileStore.class, scheme(config), config.place(pathKey));
    }

    public final FileStore.Client client(Config config, Context context) {
        return store(config, context).client(authority(config), config, context);
    }

    final FileFormat format(Config config, Context context) {
        return context.plugin(FileFormat.class, formatName(config), config.place(formatKey));
    }

    /** The failure of a step, which the engine may retry if a lost connection was behind it. */
    public final JobException failure(Config config, String step, IOException fault) {
        Optional<Throwable> lost = ConnectionLostException.behind(fault);
        return lost.isPresent()
                ? new TransientException(
                        config.place(pathKey) + ": " + step + " " + lost.get().getMessage(), fault)
                : config.error(pathKey, step + " " + FileFaults.describe(fault), fault);
    }
}
