package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.List;

/** A writer's files as {@code verify} sees them. */
record PublishedFiles(FileFormat.Verifier verifier, AbstractFileWriter writer, Config config, OutputPlan plan)
        implements ReadBack {
    @Override
    public List<Schema> schemas() {
        return plan.labels().stream()
                .map(label -> new Schema(label, verifier.compared(plan.sourceColumnsOf(label)), List.of()))
                .toList();
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return plan.split(sources, name -> false);
    }

    @Override
    public Writer.Task convert(State split, WriteContext context, RowSender out) throws IOException {
        FileFormat.RowWriter rows =
                verifier.convert(OutputPlan.TaskFile.of(split).columns(), context, out);
        return new Writer.Task() {
            @Override
            public void write(RowBatch batch) throws IOException {
                rows.write(batch);
            }

            @Override
            public State seal(Checkpoint checkpoint) throws IOException {
                rows.finish();
                return State.EMPTY;
            }
        };
    }

    @Override
    public void read(String table, TaskContext context, RowSender out) {
        Folder folder = writer.folder(config, context);
        String current = folder.label();
        try (folder) {
            for (String name : folder.list()) {
                if (plan.owns(table, name)) {
                    current = folder.label(name);
                    verifier.read(folder.file(name), context, out);
                }
            }
        } catch (IOException e) {
            throw writer.failure(config, "cannot read " + current + ":", e);
        }
    }
}
