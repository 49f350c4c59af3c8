package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** A writer's files as {@code verify} sees them. */
record PublishedFiles(
        OutputFormat.Written written,
        Config config,
        Destination destination,
        OutputPlan plan,
        Function<Context, Folder> folders)
        implements ReadBack {
    @Override
    public List<Schema> schemas() {
        return plan.labels().stream()
                .map(label -> written.schema(label, plan.sourcesOf(label)))
                .toList();
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return plan.split(sources, name -> false);
    }

    @Override
    public Writer.Task convert(State split, WriteContext context, RowSender out) throws IOException {
        return written.convert(OutputPlan.Slot.of(split).header(), context, out);
    }

    @Override
    public void read(String table, TaskContext context, RowSender out) {
        Folder folder = folders.apply(context);
        String current = folder.label();
        try (folder) {
            for (String name : folder.list()) {
                if (plan.owns(table, name)) {
                    current = folder.label(name);
                    written.read(folder, name, context, out);
                }
            }
        } catch (IOException e) {
            throw FileFaults.failure(config, destination.folderKey(), "cannot read " + current + ":", e);
        }
    }
}
