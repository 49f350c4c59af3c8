package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.partition.RowShape;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows again of those that a reader of files has rejected. Where the job lists its columns and has no partitions,
 * its parameters say all. Otherwise the files must, as they did for the load.
 */
final class FileReplay implements Reader.Replay {
    private final AbstractFileReader reader;
    private final Config config;
    private final TaskContext context;
    private final Reader.Replay plain;
    private Optional<Reader.Replay> asLoaded = Optional.empty();
    private boolean looked;
    private Reader.Replay current;
    private boolean needsFiles;
    private List<String> columns = List.of();

    FileReplay(AbstractFileReader reader, Config config, TaskContext context) {
        this.reader = reader;
        this.config = config;
        this.context = context;
        this.plain = reader.input(config, context).replay();
        this.current = plain;
    }

    @Override
    public void source(String name, List<String> loaded, RowSender out) {
        needsFiles = !reader.partitionOf(name, config).isEmpty()
                || reader.condition(config).isPresent();
        columns = RowShape.readsAll(config) ? loaded : List.of();
        current = needsFiles || !columns.isEmpty() ? asLoaded().orElse(plain) : plain;
        current.source(name, loaded, out);
    }

    private Optional<Reader.Replay> asLoaded() {
        if (!looked) {
            looked = true;
            try (FileStore.Client store = reader.client(config, context)) {
                asLoaded = new FileReadJob(reader, config, store, context).replay();
            } catch (IOException | JobException e) {
                context.logger().log(Level.INFO, "The files cannot tell their columns: " + e.getMessage());
            }
        }
        return asLoaded;
    }

    @Override
    public void addCells(List<String> names, List<@Nullable String> values, RowSender out) throws Exception {
        boolean reordered = !names.isEmpty() && !columns.isEmpty() && !names.equals(columns);
        if (current.equals(plain) && (needsFiles || reordered)) {
            throw new DataException(
                    "files are gone", "only they tell the partitions and the order of the columns; put them back");
        }
        current.addCells(names, values, out);
    }
}
