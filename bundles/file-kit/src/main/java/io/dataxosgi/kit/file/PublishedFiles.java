package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.partition.PartitionRouter;
import io.dataxosgi.kit.file.partition.RowGrouper;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A writer's files as {@code verify} sees them. */
record PublishedFiles(FileFormat.Verifier verifier, AbstractFileWriter writer, Config config, OutputPlan plan)
        implements ReadBack {
    @Override
    public List<Schema> schemas() {
        return plan.labels().stream()
                .map(label -> new Schema(label, compared(label), List.of()))
                .toList();
    }

    /** A row's folders are its last cell. */
    private List<Schema.Column> compared(String label) {
        List<Schema.Column> columns = new ArrayList<>(verifier.compared(plan.sourceColumnsOf(label)));
        if (!columns.isEmpty() && plan.partitioningOf(label).isPresent()) {
            columns.add(new Schema.Column("partition", Kind.TEXT));
        }
        return columns;
    }

    private static void append(String folders, RowSender out) {
        out.edit(row -> {
            row.set(row.width(), folders);
            return true;
        });
    }

    private FileFormat.RowWriter converter(OutputPlan.TaskFile file, WriteContext context, RowSender out)
            throws IOException {
        if (file.partitioning().isEmpty()) {
            return verifier.convert(file.columns(), context, out);
        }
        WriteContext narrowed = file.partitioning().get().narrow(WriteContext.class, context);
        PartitionRouter router = new PartitionRouter(file.partitioning().get(), context, folders -> {
            append(folders, out);
            return verifier.convert(file.columns(), narrowed, out);
        });
        return new RowGrouper(router, context);
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return plan.split(sources, name -> false);
    }

    @Override
    public Writer.Task convert(State split, WriteContext context, RowSender out) throws IOException {
        FileFormat.RowWriter rows = converter(OutputPlan.TaskFile.of(split), context, out);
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

            @Override
            public void close() throws IOException {
                if (rows instanceof RowGrouper grouper) {
                    grouper.close();
                }
            }
        };
    }

    @Override
    public void read(String table, TaskContext context, RowSender out) {
        Folder folder = writer.folder(config, context);
        String current = folder.label();
        try (folder) {
            boolean partitioned = plan.partitioningOf(table).isPresent();
            for (String name :
                    writer.destination(config).partitionBy().isEmpty() ? folder.list() : folder.listPartitions()) {
                if (plan.owns(table, name)) {
                    current = folder.label(name);
                    if (partitioned) {
                        append(Folder.foldersOf(name), out);
                    }
                    verifier.read(folder.file(name), context, out);
                }
            }
        } catch (IOException e) {
            throw writer.failure(config, "cannot read " + current + ":", e);
        }
    }
}
