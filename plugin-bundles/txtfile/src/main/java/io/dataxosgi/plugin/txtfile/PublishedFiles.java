package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.OutputPlan;
import io.dataxosgi.kit.text.WrittenText;
import io.dataxosgi.spi.JobContext;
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
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A writer's files as {@code verify} sees them. */
record PublishedFiles(WrittenText text, Config config, JobContext job, OutputPlan plan) implements ReadBack {
    @Override
    public List<Schema> schemas() {
        return plan.labels().stream()
                .map(label -> text.schema(label, plan.sourcesOf(label)))
                .toList();
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return plan.split(sources, name -> false);
    }

    @Override
    public Writer.Task convert(State split, WriteContext context, RowSender out) throws IOException {
        return text.convert(context, out);
    }

    @Override
    public void read(String table, TaskContext context, RowSender out) {
        for (Path file : new OutputFolder(config, "append", plan, job).list(name -> plan.owns(table, name))) {
            try (InputStream in = Files.newInputStream(file)) {
                text.read(file.toString(), in, out);
            } catch (IOException e) {
                throw config.error(TxtFileWriter.PATH, "cannot read " + file + ": " + FileFaults.describe(e), e);
            }
        }
    }
}
